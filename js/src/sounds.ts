// A few soft notes, like those of a wooden xylophone. All times are in seconds from now.
import { preference } from "./preferences";
import type { Session } from "./session";

const MIDDLE_C_HZ = 261.6;
/** In semitones. Any notes of the pentatonic scale sound well together. */
const SCALE = [0, 2, 4, 7, 9];

let audio: AudioContext | undefined;

export const hasSounds = (session: Session): boolean => session.isGame && "AudioContext" in window;

/** Until someone chooses, only a site's own page makes sounds. Notebooks, classes and guests' pages are silent. */
export const soundsAreOn = ({ link, view }: Session): boolean =>
  preference("sounds") ?? (link.alone && !view.is_visitor);

/** Plays the note that lies `step` steps of the scale above middle C. */
function note(session: Session, step: number, delay: number, loudness = 0.09, length = 0.3): void {
  if (!hasSounds(session) || !soundsAreOn(session) || navigator.userActivation?.hasBeenActive === false) return;
  // Opening the sound device takes a while, and must not hold up a request.
  setTimeout(() => {
    audio ??= new AudioContext();
    if (audio.state !== "running") void audio.resume();
    const octave = Math.floor(step / SCALE.length);
    const frequency = MIDDLE_C_HZ * 2 ** (octave + (SCALE[step - octave * SCALE.length] ?? 0) / 12);
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio, { gain: 0 })];
    const start = audio.currentTime + delay;
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(loudness, start + 0.008);
    volume.gain.exponentialRampToValueAtTime(0.0005, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  });
}

export function playLanding(session: Session, hops: number, delay: number): void {
  for (let hop = 0; hop < hops; hop++) note(session, 5 + (hop % 2), (hop * delay) / hops, 0.03, 0.09);
  note(session, 3, delay, 0.12);
}

export function playRefusal(session: Session): void {
  note(session, 2, 0, 0.07);
  note(session, 0, 0.13, 0.07);
}

export function playCount(session: Session, count: number, delay: number, gap: number): void {
  const notes = Math.min(count, 16);
  for (let one = 0; one < notes; one++)
    note(session, Math.floor((10 * one) / notes), delay + (one * gap * count) / notes, 0.05, 0.14);
}

export function playEnding(session: Session, hasWon: boolean, delay: number): void {
  for (const [beat, step] of (hasWon ? [5, 7, 8, 10, 8, 10] : [3, 2, 5]).entries())
    note(session, step, delay + beat * (hasWon ? 0.13 : 0.24), 0.09, 0.7);
}
