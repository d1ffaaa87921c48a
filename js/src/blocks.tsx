// Lays out the controls that a mode asks for.
import type { JSX } from "preact";
import { Code, Input, Open, Press } from "./controls";
import { useSession } from "./session";
import { Course, Meter, Moves, Players } from "./summaries";
import type { Block } from "./types";

export function Blocks({ blocks }: { blocks: Block[] }): JSX.Element {
  // A field about something else is a new field, so that half-typed text can't end up in the wrong place.
  const key = (block: Block, index: number) =>
    block.kind === "field" ? JSON.stringify([block.name, block.request]) : index;
  return (
    <>
      {blocks.map((block, index) => (
        <One key={key(block, index)} block={block} />
      ))}
    </>
  );
}

function One({ block }: { block: Block }): JSX.Element {
  const session = useSession();
  switch (block.kind) {
    case "button":
      return <Press {...block} label={session.say(block.label)} onPress={() => session.ask(block.request)} />;
    case "field":
      return <Input field={block} />;
    case "row":
      return (
        <div class={block.look ? "vs-row vs-tabs" : "vs-row"}>
          <Blocks blocks={block.blocks} />
        </div>
      );
    case "slots":
      return (
        <div class="vs-slots" style={{ gridTemplateRows: `repeat(${block.count},24px)` }}>
          <Blocks blocks={block.blocks} />
        </div>
      );
    case "text":
      return <p class={`vs-text vs-${block.look}-text`}>{session.say(block.text)}</p>;
    case "code":
      return <Code text={block.text} label={session.say(block.label)} />;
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
        session.change({ pen: session.pen ? null : { colour: "green", label: "", from: null } });
      };
      return <Press label={session.say(block.label)} icon="pen" look="tool" pressed={!!session.pen} onPress={toggle} />;
    }
  }
}

function Form({ blocks, submit, request }: Extract<Block, { kind: "form" }>): JSX.Element {
  const session = useSession();
  async function send(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const values = Object.fromEntries(new FormData(event.currentTarget as HTMLFormElement));
    if (await session.ask({ ...values, ...request })) session.change({ dialog: null });
  }
  return (
    <form class="vs-form" onSubmit={send}>
      <Blocks blocks={blocks} />
      <button type="submit" class="vs-button vs-primary-look">
        {session.say(submit)}
      </button>
    </form>
  );
}
