// A phone as the camera. Frames are plain POSTs, since some phones refuse a WebSocket on a
// certificate that they do not trust. Each is taken only when there is room to send it.
import { keepAwake } from "./awake.js";
import { html, pause, render } from "./ui.js";
import { camera, phone, sentence } from "./words.js";

const LONGEST_SIDE = 1600;
const EVERY = 1000 / 15;
const MOST_IN_FLIGHT = 2;
const PATIENCE = 4000;

render(html`
  <main class="page narrow">
    <h1>${phone.isCamera}</h1>
    <p id="status" class="status" role="status">${phone.asking}</p>
    <video class="picture" autoplay muted playsinline aria-label=${phone.sees} />
    <p>${phone.standIt}</p>
    <img class="guide" src="/static/stand.svg" alt=${camera.stand} />
  </main>`, document.querySelector("#page"));

const video = document.querySelector("video");
const canvas = document.createElement("canvas");
let inFlight = 0;
// It lasts through a reload, so that this phone stays the camera.
const headers = { "Camera-Id": (sessionStorage.cameraId ??= crypto.randomUUID()) };

function say(words) {
  const status = document.querySelector("#status");
  if (status.textContent !== words) status.textContent = words;
}

/** Locking the phone ends the camera's track, so it is asked for again. */
async function stayReady() {
  if (video.srcObject?.getVideoTracks()[0].readyState !== "live") {
    video.srcObject = await navigator.mediaDevices.getUserMedia({
      video: { facingMode: { ideal: "environment" }, width: { ideal: 1920 }, height: { ideal: 1080 } },
    });
  }
  if (video.paused) await video.play();
  keepAwake(true);
}

async function send() {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
  canvas.width = Math.round(video.videoWidth * scale);
  canvas.height = Math.round(video.videoHeight * scale);
  canvas.getContext("2d").drawImage(video, 0, 0, canvas.width, canvas.height);
  const body = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.8));
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE);
  try {
    const response = await fetch("/api/frames", { method: "POST", body, headers, signal: patience.signal });
    if (response.ok) return say(phone.sending);
    say(sentence((await response.json()).detail));
  } catch {
    say(phone.retrying);
  }
  return pause(1000);
}

for (;;) {
  const tick = pause(EVERY);
  try {
    if (!document.hidden) await stayReady();
    if (!document.hidden && video.videoWidth && inFlight < MOST_IN_FLIGHT) {
      inFlight++;
      send().finally(() => inFlight--);
    }
  } catch (error) {
    say(error.name === "NotAllowedError" ? phone.allow : phone.cannotOpen(error.message));
    await pause(2000);
  }
  await tick;
}
