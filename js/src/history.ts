// On a page that has a menu, the browser's Back leads to that menu.
import { useEffect, useRef } from "preact/hooks";
import type { Session } from "./session";

const AWAY = "away from the menu";

function offersHome({ view }: Session): boolean {
  return [...view.actions, ...view.tools].some((block) => block.kind === "button" && block.request.type === "home");
}

/** Every screen but the menu shares one entry in the browser's history. */
export function useBackToMenu(session: Session): void {
  const { view, dialog, alone } = session;
  const isOwnPage = alone && !view.is_visitor;
  const isAway = isOwnPage && (offersHome(session) || (view.mode === "start" && !!dialog));
  const wasAway = useRef(false);
  useEffect(() => {
    if (isAway && history.state !== AWAY) history.pushState(AWAY, "");
    if (!isAway && wasAway.current && history.state === AWAY) history.back();
    wasAway.current = isAway;
  }, [isAway]);
  useEffect(() => {
    if (!isOwnPage) return;
    function goHome(): void {
      if (location.hash) return; // A link to a game or a puzzle has been opened.
      session.change({ dialog: null, drawer: false, message: "" });
      if (offersHome(session)) session.ask({ type: "home" });
    }
    addEventListener("popstate", goHome);
    return () => removeEventListener("popstate", goHome);
  }, [session, isOwnPage]);
}
