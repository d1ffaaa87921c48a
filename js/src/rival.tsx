// The strip above the field, with the rival's face and what it says.
import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { asImage } from "./grid/files";
import { useSession } from "./session";

/** Any `children` take the place of the remark. */
export function RivalStrip({ children }: { children?: ComponentChildren }): JSX.Element | null {
  const session = useSession();
  const { rival } = session.view;
  const face = useMemo(() => rival && asImage(rival.face), [rival?.face]);
  if (!rival && !children) return null;
  const remark = session.say(rival?.remark);
  return (
    <div class="vs-rival">
      {face && <img src={face} alt="" />}
      {children || (
        <p key={remark} class={remark ? "vs-remark" : undefined}>
          <b>{session.say(rival?.name)}</b> {remark}
        </p>
      )}
    </div>
  );
}
