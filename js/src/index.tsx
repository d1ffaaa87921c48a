import type { AnyModel } from "@anywidget/types";
import { render } from "preact";
import { App } from "./app";
import "./board_icons";
import { Link } from "./link";
import { Session } from "./session";

export default () => {
  let link: Link | undefined;
  return {
    initialize({ model }: { model: AnyModel }): void {
      link = new Link(model);
    },
    render({ model, el }: { model: AnyModel; el: HTMLElement }): () => void {
      link ??= new Link(model);
      el.classList.add("vs-host");
      render(<App session={new Session(link)} />, el);
      return () => render(null, el);
    },
  };
};
