/** Plays the pitch of the virtual board's buzzer. */

import { effect, type ReadonlySignal, signal } from "@preact/signals";

const VOLUME = 0.05;
const FADE_S = 0.003; // a sudden start or stop would click

/** Always off at first: a browser allows sound only after a click or a key. */
export const soundOn = signal(false);

export function playWhenOn(pitchHz: ReadonlySignal<number>): void {
  effect(() => {
    if (!soundOn.value) return;
    const audio = new AudioContext();
    const buzzer = new OscillatorNode(audio, { type: "square" });
    const volume = new GainNode(audio, { gain: 0 });
    buzzer.connect(volume).connect(audio.destination);
    buzzer.start();
    const stop = effect(() => {
      if (pitchHz.value) buzzer.frequency.value = pitchHz.value;
      volume.gain.setTargetAtTime(pitchHz.value ? VOLUME : 0, audio.currentTime, FADE_S);
    });
    return () => {
      stop();
      audio.close();
    };
  });
}
