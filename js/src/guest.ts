// A board on another device: a websocket to the host, which reconnects by itself.
import { type Delivery, type Message, StandIn } from "./stand_in";
import type { Verdict } from "./types";

const HEARTBEAT_MS = 4000;
const FINAL_CLOSE_CODE = 4100;
const TOO_LARGE_CODES = [1009, 4003];
const LONGEST_PAUSE_MS = 4000;

const notice = document.getElementById("notice") as HTMLElement;
const offline = notice.textContent;
const tooLarge = document.getElementById("too-large")?.textContent ?? "";
const memory = `vollschaf ${new URL(".", location.href).pathname}`;
let socket: WebSocket | null = null;
let unanswered: Message | null = null;
let heard = true;
let pause = 100;
let retry = 0;
let over = false;

const model = new StandIn(document.getElementById("board") as HTMLElement, (message) => {
  if (message.request) unanswered = message;
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
});

/** Browsers may refuse storage altogether. */
function stored<Value>(use: (storage: Storage) => Value): Value | undefined {
  try {
    return use(localStorage);
  } catch {}
}

/** While `vollschaf play` is off, any program may have its port. That one must not learn the secret in our address. */
async function knowsTheSecret(): Promise<boolean> {
  const bytes = (text: string) => new TextEncoder().encode(text);
  const challenge = crypto.randomUUID();
  const secret = bytes(location.pathname.slice(1));
  const key = await crypto.subtle.importKey("raw", secret, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  const proof = new Uint8Array(await crypto.subtle.sign("HMAC", key, bytes(challenge)));
  const answer = await fetch(`proof/${challenge}`, { signal: AbortSignal.timeout(HEARTBEAT_MS) });
  return (await answer.text()) === Array.from(proof, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function reconnect(): Promise<void> {
  clearTimeout(retry);
  const isTrusted = !document.getElementById("wants-proof") || (await knowsTheSecret().catch(() => false));
  if (socket) return;
  if (isTrusted) connect();
  else lose();
}

function connect(): void {
  clearTimeout(retry);
  const address = new URL(`${location.pathname}.socket`, location.href.replace(/^http/, "ws"));
  address.searchParams.set("was", stored((storage) => storage.getItem(memory)) ?? "");
  const line = new WebSocket(address);
  [socket, heard] = [line, true];
  line.onopen = () => unanswered && model.send(unanswered);
  line.onmessage = ({ data }) => socket === line && receive(JSON.parse(data));
  line.onclose = ({ code, reason }) => socket === line && lose(code, reason);
}

function receive(delivery: Delivery): void {
  [heard, pause, notice.hidden] = [true, 100, true];
  for (const verdict of delivery.messages.map((message) => message.verdict as Verdict | undefined)) {
    if (verdict && verdict.id === (unanswered?.request as Message | undefined)?.id) unanswered = null;
    if (verdict?.goto) {
      stored((storage) => storage.setItem(memory, `${verdict.goto}`));
      location.replace(`./${verdict.goto}`);
    }
  }
  model.deliver(delivery);
}

/** Sending it again would only cut the line again, and no other request would ever get through. */
function refuseUnanswered(): void {
  const id = (unanswered?.request as Message | undefined)?.id;
  unanswered = null;
  const verdict = { id, ok: false, reason: "too_large", message: tooLarge };
  if (id) model.deliver({ state: {}, messages: [{ verdict }] });
}

function lose(code = 0, reason = ""): void {
  socket?.close();
  [socket, over] = [null, code >= FINAL_CLOSE_CODE];
  if (TOO_LARGE_CODES.includes(code)) refuseUnanswered();
  notice.textContent = reason || offline;
  notice.hidden = !reason && pause < 400;
  document.body.classList.toggle("over", over);
  pause = Math.min(reason && code > 4000 ? LONGEST_PAUSE_MS : 2 * pause, LONGEST_PAUSE_MS);
  if (!over) retry = window.setTimeout(reconnect, pause * (0.5 + Math.random()));
}

// A phone that has slept or changed network keeps a socket that looks open, and is dead.
setInterval(() => {
  if (socket && !heard) return lose();
  heard = false;
  model.send({});
}, HEARTBEAT_MS);
const hurry = () => !socket && !over && reconnect();
addEventListener("online", hurry);
document.addEventListener("visibilitychange", hurry);
connect();
