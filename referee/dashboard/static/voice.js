// Calls spoken aloud, with a chime. A headline never names a card.
import { lastOf } from "./dom.js";
import { askForTap, onTap } from "./tap.js";

const CHIMES = { match: [660, 880], miss: [440], foul: [330, 262] };
const audio = new AudioContext();

export const standing = (game) => game.calls.filter((call) => !call.struck && call.round === game.round);

export function whatNext(game) {
  if (game.result) return game.result;
  if (game.next_step) return `${game.up_next}: ${game.next_step}.`;
  return game.up_next && game.players.length > 1 ? `${game.up_next} to play.` : "";
}

function chime(notes) {
  audio.resume();
  // Until the page has been touched it may make no sound, and notes would pile up.
  if (audio.state !== "running") return;
  notes.forEach((frequency, number) => {
    const start = audio.currentTime + 0.13 * number;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.2, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.3);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.3);
  });
}

function speak(words) {
  if (!window.speechSynthesis) return;
  const utterance = new SpeechSynthesisUtterance(words);
  // Some of a browser's voices send their text to a server, and nothing may leave this machine.
  const voices = speechSynthesis.getVoices();
  const local = voices.filter((voice) => voice.localService);
  if (voices.length && !local.length) return;
  utterance.voice = local.find((voice) => voice.lang.startsWith("en")) || local[0] || null;
  utterance.lang = "en";
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}

/** Returns a function to give each new view of the game to. */
export function announcer() {
  const mute = document.querySelector("#mute");
  let muted, heard, tapped;
  const askIfSilent = () => askForTap("sound", Boolean(heard) && !muted && !tapped && audio.state !== "running");
  const setMuted = (value) => {
    muted = value;
    localStorage.setItem("muted", value);
    mute.textContent = value ? "Unmute" : "Mute";
    if (value && window.speechSynthesis) speechSynthesis.cancel();
  };
  setMuted(localStorage.getItem("muted") === "true");
  mute.onclick = () => setMuted(!muted);
  audio.onstatechange = askIfSilent;
  onTap(() => {
    audio.resume();
    // iOS speaks by itself only once it has spoken during a tap.
    if (!tapped) speak("");
    tapped = true;
    askIfSilent();
  });

  return (game) => {
    const before = heard;
    heard = game && { id: game.id, last: Math.max(0, ...game.calls.map((call) => call.id)), result: game.result };
    askIfSilent();
    if (!game || !before || before.id !== game.id) return;
    const calls = game.calls.filter((call) => call.id > before.last).slice(-2);
    if (!calls.length && (!game.result || game.result === before.result)) return;
    const said = calls.map((call) => (call.foul ? `${call.headline} ${call.reason}` : call.headline));
    const words = [...said, whatNext(game)].join(" ").trim();
    document.querySelector("#announcer").textContent = words;
    if (muted) return;
    const last = lastOf(calls) || {};
    chime(CHIMES[last.foul ? "foul" : last.match === false ? "miss" : "match"]);
    speak(words);
  };
}
