// The two switches for the ears: sounds, and reading aloud.
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Press } from "./grid/press";
import { type Preference, preference, setPreference } from "./preferences";
import { type Session, useSession } from "./session";
import { hasSounds, playLanding, soundsAreOn } from "./sounds";

const READING_MODES = ["play", "learn", "puzzle", "quiz", "poll", "lesson", "review"];
const READING_RATE = 0.9;

function choose(session: Session, name: Preference, on: boolean): void {
  setPreference(name, on);
  session.redraw();
}

export function SoundSwitch(): JSX.Element | null {
  const session = useSession();
  if (!hasSounds(session)) return null;
  const on = soundsAreOn(session);
  function toggle(): void {
    choose(session, "sounds", !on);
    playLanding(session, 2, 0.25);
  }
  return (
    <Press label={session.phrase("sounds")} icon={on ? "sound" : "mute"} look="icon" pressed={on} onPress={toggle} />
  );
}

/** Other voices send the text, with the players' names, to a server. */
function localVoice(language: string): SpeechSynthesisVoice | undefined {
  const voices = speechSynthesis
    .getVoices()
    .filter((voice) => voice.localService && voice.lang.split(/[-_]/)[0] === language);
  return (
    voices.find((voice) => voice.default) ?? voices.find(({ lang }) => navigator.languages.includes(lang)) ?? voices[0]
  );
}

function textToRead(session: Session): string {
  const { spoken, news, status, prompt } = session.view;
  const parts = session.message ? [session.message] : (spoken ?? [news, status, prompt]);
  const sentences = parts.map((part) => session.say(part)).filter(Boolean);
  return sentences.map((sentence) => sentence.replace(/[\p{L}\d]$/u, "$&.")).join(" ");
}

export function ReadAloud(): JSX.Element | null {
  const session = useSession();
  return READING_MODES.includes(session.view.mode) && window.speechSynthesis ? <Reader /> : null;
}

function Reader(): JSX.Element | null {
  const session = useSession();
  const [voice, text, on] = [localVoice(session.language), textToRead(session), !!preference("reading")];
  const lastRead = useRef("");
  useEffect(() => {
    const { redraw } = session;
    speechSynthesis.addEventListener("voiceschanged", redraw);
    return () => {
      speechSynthesis.removeEventListener("voiceschanged", redraw);
      if (lastRead.current) speechSynthesis.cancel();
    };
  }, [session]);
  useEffect(() => {
    // A notebook may hold many boards, and only the one in use speaks.
    const isInUse = session.link.alone || session.root?.matches(":focus-within,:hover");
    if (!on && lastRead.current) speechSynthesis.cancel();
    if (!on) lastRead.current = "";
    if (!on || !voice || !text || !isInUse || text === lastRead.current) return;
    if (!session.message) lastRead.current = text;
    speechSynthesis.cancel();
    speechSynthesis.speak(
      Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang, rate: READING_RATE }),
    );
  }, [on, text, !voice]);
  if (!voice) return null;
  const toggle = () => choose(session, "reading", !on);
  return <Press label={session.phrase("readAloud")} icon="speak" look="icon" pressed={on} onPress={toggle} />;
}
