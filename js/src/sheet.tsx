// A table of source code, variables or the terms of a formula.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useSession } from "./session";
import type { Sheet as SheetBlock } from "./types";

export function Sheet({ look, label, rows, current, previous }: SheetBlock): JSX.Element {
  const session = useSession();
  const box = useRef<HTMLElement>(null);
  // scrollIntoView would scroll the notebook too.
  useLayoutEffect(() => {
    const [frame, row] = [box.current, box.current?.querySelector<HTMLElement>("[aria-current]")];
    if (!frame || !row) return;
    const top = row.offsetTop - frame.scrollTop;
    if (top < 0 || top + row.offsetHeight > frame.clientHeight)
      frame.scrollTop = row.offsetTop - frame.clientHeight / 2;
  }, [current, rows]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll
    <section class={`vs-sheet vs-${look}`} ref={box} tabIndex={0} aria-label={session.say(label)}>
      <table>
        {rows.map((row, index) => (
          <tr aria-current={index === current || undefined} class={index === previous ? "vs-previous" : undefined}>
            {row.map(({ text, tokens, colour, marked, sign }) => (
              <td style={{ color: colour }}>
                {sign && (
                  <svg viewBox="-54 -54 108 108" aria-hidden="true">
                    <path {...sign} />
                  </svg>
                )}
                {tokens?.map((token) => <span class={`vs-token-${token.kind}`}>{token.text}</span>) ??
                  (marked ? <mark>{session.say(text)}</mark> : session.say(text))}
              </td>
            ))}
          </tr>
        ))}
      </table>
    </section>
  );
}
