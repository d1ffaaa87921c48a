// Lays out the controls that a mode asks for.
import type { JSX } from "preact";
import { Course } from "./chart";
import { Code, Input, Open } from "./controls";
import { asImage } from "./grid/files";
import { Icon } from "./grid/icons";
import { Press } from "./grid/press";
import { Hand } from "./hand";
import { useSession } from "./session";
import { Sheet } from "./sheet";
import { Meter, Moves, Players } from "./summaries";
import type { Block } from "./types";

const NEED_PYTHON = ["button", "field", "form", "open", "draw"];

const TOURED = ["visit", "download"];

export function Blocks({ blocks }: { blocks: Block[] }): JSX.Element {
  // An input gets a new element when its name or request changes, so that typed text can't end up in the wrong place.
  const key = (block: Block, index: number) =>
    block.kind === "field" ? JSON.stringify([block.name, block.request ?? index]) : index;
  return (
    <>
      {blocks.map((block, index) => (
        <One key={key(block, index)} block={block} />
      ))}
    </>
  );
}

function One({ block }: { block: Block }): JSX.Element | null {
  const session = useSession();
  const isToured = !!session.link.tour && block.kind === "button" && TOURED.includes(block.request.type);
  if (session.link.isStill && NEED_PYTHON.includes(block.kind) && !isToured) return null;
  switch (block.kind) {
    case "button": {
      // The second half of a double tap would answer the next question too.
      const press = ({ detail }: MouseEvent) =>
        (detail > 1 && block.request.type === "answer") || session.ask(block.request);
      return <Press {...block} label={session.say(block.label)} onPress={press} />;
    }
    case "field":
      return <Input field={block} />;
    case "row":
      return (
        <div
          class={block.look ? `vs-row vs-${block.look}` : "vs-row"}
          style={block.look === "wall" ? `--vs-columns:${Math.ceil(Math.sqrt(1.6 * block.blocks.length))}` : undefined}
        >
          <Blocks blocks={block.blocks} />
        </div>
      );
    case "slots":
      return (
        <div class="vs-slots" style={{ gridTemplateRows: `repeat(${block.count},minmax(1.72em,auto))` }}>
          <Blocks blocks={block.blocks} />
        </div>
      );
    case "folded":
      return (
        <details class="vs-folded" open={block.open || undefined}>
          <summary>{session.say(block.label)}</summary>
          <div>
            <Blocks blocks={block.blocks} />
          </div>
        </details>
      );
    case "picture":
      return <Picture {...block} />;
    case "listing":
      return <Listing {...block} />;
    case "sheet":
      return <Sheet {...block} />;
    case "text":
      if (session.link.isStill && block.look === "instruction") return null;
      return <p class={`vs-text vs-${block.look}-text`}>{session.say(block.text)}</p>;
    case "code":
      return <Code text={block.text} label={session.say(block.label)} button={session.say(block.button ?? "")} />;
    case "meter":
      return <Meter {...block} />;
    case "players":
      return <Players {...block} />;
    case "moves":
      return <Moves {...block} />;
    case "chart":
      return <Course {...block} />;
    case "form":
      return <Form {...block} />;
    case "open":
      return <Open label={session.say(block.label)} />;
    case "draw": {
      const toggle = () => {
        session.select(null);
        session.change({ drawer: false, pen: session.pen ? null : { colour: "green", label: "", from: null } });
      };
      return <Press label={session.say(block.label)} icon="pen" look="tool" pressed={!!session.pen} onPress={toggle} />;
    }
  }
}

/** The SVG is shown as an image, so that no script in it can run. */
function Picture({ svg, label, look, request, pressed, hand }: Extract<Block, { kind: "picture" }>): JSX.Element {
  const session = useSession();
  const content = (
    <>
      <img src={asImage(session.say(svg))} alt={look === "tile" ? "" : session.say(label)} />
      {hand && <Hand />}
      {look === "tile" && <span>{session.say(label)}</span>}
    </>
  );
  return request ? (
    <button
      type="button"
      class={`vs-picture vs-${look}-picture`}
      aria-pressed={pressed}
      onClick={() => session.ask(request)}
    >
      {content}
    </button>
  ) : (
    <div class={`vs-picture vs-${look}-picture`}>{content}</div>
  );
}

function Listing({ head, rows }: Extract<Block, { kind: "listing" }>): JSX.Element {
  const session = useSession();
  return (
    <table class="vs-listing">
      <tr>
        {head.map((title) => (
          <th scope="col">{session.say(title)}</th>
        ))}
      </tr>
      {rows.map((row) => (
        <tr>
          {row.map((block) => (
            <td>
              <One block={block} />
            </td>
          ))}
        </tr>
      ))}
    </table>
  );
}

function Form({ blocks, submits }: Extract<Block, { kind: "form" }>): JSX.Element {
  const session = useSession();
  async function send(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (event.submitter?.hasAttribute("aria-disabled")) return;
    const data = new FormData(event.currentTarget as HTMLFormElement);
    const values = [...data.keys()].map((name) => [
      name,
      data.getAll(name).length > 1 ? data.getAll(name) : data.get(name),
    ]);
    const { dialog } = session;
    const request = submits[Number(event.submitter?.dataset.submit ?? 0)]?.request;
    const granted = await session.ask({ ...Object.fromEntries(values), ...request });
    if (granted && session.dialog === dialog) session.change({ dialog: null });
  }
  return (
    <form class="vs-form" onSubmit={send} noValidate>
      <Blocks blocks={blocks} />
      <div class="vs-row">
        {submits.map(({ label, look, icon, disabled }, index) => (
          <button
            key={session.say(label)}
            type="submit"
            data-submit={index}
            aria-disabled={disabled}
            class={`vs-button vs-${look ?? "plain"}-look`}
          >
            {icon && <Icon name={icon} />}
            {session.say(label)}
          </button>
        ))}
      </div>
    </form>
  );
}
