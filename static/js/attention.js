// Makes a turn or a question noticed. An iPhone cannot vibrate, so there is a flash and a sound too.
const TURN = { notes: [660, 880], buzz: [150] };
const QUESTION = { notes: [880, 587, 880], buzz: [200, 80, 200] };
const NOTE_SECONDS = 0.14;
const button = document.querySelector("[data-sound]");
const still = matchMedia("(prefers-reduced-motion: reduce)");
let audio;

const soundIsOn = () => localStorage.getItem("sound") !== "off";

function chime(notes) {
  if (!soundIsOn() || audio?.state !== "running") return;
  for (const [place, frequency] of notes.entries()) {
    const start = audio.currentTime + place * NOTE_SECONDS;
    const [tone, volume] = [new OscillatorNode(audio, { frequency, type: "triangle" }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.3, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * NOTE_SECONDS);
  }
}

function flash() {
  // With reduced motion, a frame that holds still takes the place of the pulse.
  const opacity = still.matches ? [1, 1] : [0, 1, 0, 1, 0];
  document.querySelector(".flash").animate({ opacity }, 1400);
}

export function callAttention({ question }) {
  const { notes, buzz } = question ? QUESTION : TURN;
  flash();
  chime(notes);
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(buzz);
}

document.addEventListener("click", async ({ target }) => {
  if (target === button) localStorage.setItem("sound", soundIsOn() ? "off" : "on");
  button.setAttribute("aria-pressed", soundIsOn());
  if (!soundIsOn()) return;
  // A browser allows sound only after a touch, and an iPhone takes that back whenever it is locked.
  audio ??= new AudioContext();
  await audio.resume();
  if (target === button) chime(TURN.notes);
});
button.setAttribute("aria-pressed", soundIsOn());
