// Buttons and fields.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { copy, upload } from "./grid/files";
import { Badge } from "./grid/painter";
import { Press } from "./grid/press";
import { useSession } from "./session";
import type { Field, Request } from "./types";

export function Input({ field }: { field: Field }): JSX.Element {
  const session = useSession();
  const { control, name, request, least, most } = field;
  const label = session.say(field.label);
  const element = useRef<HTMLInputElement & HTMLSelectElement & HTMLTextAreaElement>(null);
  const unanswered = useRef(0);
  const subject = JSON.stringify(request);
  const showValue = () => {
    if (element.current) element.current.value = `${latest.current}`;
  };
  const latest = useRef(field.value);
  latest.current = field.value;
  // Show Python's value, unless the user has typed or dragged something that Python hasn't answered yet.
  useLayoutEffect(() => {
    if (!unanswered.current && element.current?.value !== `${field.value}`) showValue();
  }, [field.value, subject]);

  async function send(): Promise<void> {
    const text = element.current?.value ?? "";
    const numeric = control === "number" || control === "slider";
    if (!request || (numeric && !text)) return;
    unanswered.current++;
    await session.ask({ ...request, name, value: numeric ? Number(text) : text } as Request);
    // Wait for the view that came with the verdict to be drawn.
    setTimeout(() => --unanswered.current || element.current?.value === `${latest.current}` || showValue());
  }

  const shared = { ref: element, name, onInput: send, "aria-label": label };
  const placeholder = field.bare ? label : undefined;
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: each branch is a control
    <label class={`vs-input vs-${control}`}>
      {field.seat !== undefined && <Badge seat={field.seat} />}
      {!field.bare && <span>{label}</span>}
      {control === "select" ? (
        <select {...shared}>
          {field.options?.map(([value, text]) => (
            <option key={value} value={value}>
              {session.say(text)}
            </option>
          ))}
        </select>
      ) : control === "lines" ? (
        <textarea {...shared} rows={2} maxLength={most} placeholder={placeholder} spellcheck={false} />
      ) : control === "text" ? (
        <input {...shared} type="text" maxLength={most} placeholder={placeholder} autocomplete="off" />
      ) : (
        <input
          {...shared}
          type={control === "slider" ? "range" : "number"}
          min={least}
          max={most}
          placeholder={control === "number" ? placeholder : undefined}
        />
      )}
    </label>
  );
}

export function Code({ text, label, button }: { text: string; label: string; button?: string }): JSX.Element {
  const session = useSession();
  const area = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState<string | null>(null);
  const rows = Math.min(
    7,
    text.split("\n").reduce((sum, line) => sum + 1 + Math.floor(line.length / 27), 0),
  );
  return (
    <div class="vs-code">
      <textarea ref={area} readOnly rows={rows} aria-label={label} value={text} />
      <Press
        label={copied === text ? session.phrase("copied") : button || session.phrase("copy")}
        onPress={async () => area.current && (await copy(area.current)) && setCopied(text)}
      />
    </div>
  );
}

export function Open({ label }: { label: string }): JSX.Element {
  const session = useSession();
  const picker = useRef<HTMLInputElement>(null);
  async function send(): Promise<void> {
    const file = picker.current?.files?.[0];
    if (!file || !picker.current) return;
    const data = await upload(file);
    picker.current.value = "";
    session.ask({ type: "open", data });
  }
  return (
    <>
      <Press label={label} icon="open" look="tool" onPress={() => picker.current?.click()} />
      <input ref={picker} type="file" hidden onChange={send} />
    </>
  );
}
