// Tones from the display. The notes and the rules are the buzzer's: hardware/tunes.py, views/room/sounds.py.

// Each note is [hertz, seconds], and 0 Hz is a rest.
export const TUNES = {
  taken: [[2093, 0.08]],
  refused: [
    [622, 0.18],
    [0, 0.06],
    [622, 0.18],
  ],
  countdown: [[1319, 0.025]],
  verdict: [
    [1047, 0.1],
    [0, 0.04],
    [1319, 0.1],
    [0, 0.04],
    [1568, 0.35],
  ],
};
const VOLUME = 0.3;
const FADE = 0.005; // seconds; a note that starts or stops at once clicks

/** Picks the sound for a change in the view, or null. It looks at no card and no winner. */
export function soundOf(before, after) {
  if (!before || !after) return null;
  const [turned, turning] = [before, after].map((view) => view.verdict ?? view.throw);
  if (turning && turning.number !== turned?.number) return "verdict";
  const pads = Object.keys(after.pads)
    .map((side) => [before.pads[side], after.pads[side]])
    .filter(([old]) => old);
  const notices = pads.filter(([old, pad]) => pad.notice && pad.notice.serial !== old.notice?.serial);
  if (notices.some(([, pad]) => pad.notice.refused)) return "refused";
  if (notices.length || (after.check && after.check !== before.check) || pads.some(took)) return "taken";
  const old = clocks(before);
  return clocks(after).some((seconds, at) => seconds !== null && seconds !== old[at]) ? "countdown" : null;
}

const clocks = (view) =>
  [view.throw, ...Object.values(view.pads).flatMap((pad) => [pad, pad.choice])].map((each) => each?.seconds ?? null);

const took = ([old, pad]) =>
  (pad.status === "locked" && !["locked", "fault"].includes(old.status)) || (pad.name && pad.name !== old.name);

/** Returns a function that plays the sound of each view. `hint` is shown while none can play. */
export function sounds(hint) {
  const audio = new AudioContext();
  // Browsers stay silent until the page is touched, and again after a tablet has slept.
  for (const touch of ["click", "touchend", "keydown"]) addEventListener(touch, () => audio.resume());
  const showHint = () => (hint.hidden = audio.state === "running");
  audio.onstatechange = showHint;
  showHint();
  let before = null;
  return (view) => {
    const sound = soundOf(before, view);
    before = view;
    // Notes that were given to a silent page would all play at its first touch.
    if (sound && audio.state === "running") play(audio, TUNES[sound]);
  };
}

function play(audio, notes) {
  let start = audio.currentTime;
  for (const [frequency, seconds] of notes) {
    const end = start + seconds;
    if (frequency) {
      const tone = new OscillatorNode(audio, { type: "triangle", frequency });
      const level = new GainNode(audio, { gain: 0 });
      level.gain.setTargetAtTime(VOLUME, start, FADE);
      level.gain.setTargetAtTime(0, end, FADE);
      tone.connect(level).connect(audio.destination);
      tone.start(start);
      tone.stop(end + 6 * FADE);
    }
    start = end;
  }
}
