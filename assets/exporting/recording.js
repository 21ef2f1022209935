// Plays a run into the browser's recorder, on a clock of its own, so that no question stops it.

import { Clock } from "../player/clock.js";
import { formatNumber } from "../player/dom.js";

// Slide programs play MP4 only if it holds H.264.
const TYPES = ["video/mp4;codecs=avc1.640028", "video/mp4;codecs=avc1", "video/webm"];
const FRAMES_PER_SECOND = 30;
const BITS_PER_SECOND = 6e6;
const RESULT_SECONDS = 3;

export const videoType = () => TYPES.find((type) => window.MediaRecorder?.isTypeSupported(type));
export const videoEnding = () => videoType().match(/\/(\w+)/)[1];

/** Resolves to the video, or to null once `signal` aborts. `onProgress` hears the share done. */
export async function record(film, { first, speed, grain, signal, onProgress }) {
  const { reel } = film;
  const stream = film.canvas.captureStream(FRAMES_PER_SECOND);
  const options = { mimeType: videoType(), videoBitsPerSecond: BITS_PER_SECOND };
  const recorder = new MediaRecorder(stream, options);
  const chunks = [];
  recorder.ondataavailable = ({ data }) => chunks.push(data);
  const stopped = new Promise((resolve) => recorder.addEventListener("stop", resolve));

  const secondsTo = (step) => reel.seconds.subarray(first, step).reduce((a, b) => a + b, 0);
  let [ends, shown] = [Infinity, false];
  const clock = new Clock((step, seconds) => {
    const numbered = `Step ${formatNumber(step)} of ${formatNumber(reel.last - 1)}`;
    const counter = step === reel.last ? reel.ends[1] : step ? numbered : reel.ends[0];
    film.show(step, seconds, ({ heading }) => (heading ? `${counter} · ${heading}` : counter));
    shown = true;
    if (step === reel.last) ends = performance.now() + 1000 * RESULT_SECONDS;
    onProgress(secondsTo(step) / secondsTo(reel.last + 1));
  });
  // A hidden tab draws nothing, and a page of steps may be on its way.
  const holdIfIdle = () => {
    if (recorder.state === "inactive") return;
    recorder[document.hidden || clock.step !== clock.wanted ? "pause" : "resume"]();
  };

  try {
    if (!(await reel.load(first))) throw new Error("The steps could not be fetched.");
    clock.use(reel, first);
    Object.assign(clock, { speed, grain });
    if (!shown) await new Promise(requestAnimationFrame);
    film.paint();
    recorder.start();
    clock.play(true);
    document.addEventListener("visibilitychange", holdIfIdle);
    while (performance.now() < ends && !signal.aborted) {
      if (recorder.state === "inactive") throw new Error("The browser's recorder gave up.");
      if (!clock.playing && clock.wanted !== reel.last)
        throw new Error("The steps could not be fetched.");
      holdIfIdle();
      film.paint();
      await new Promise(requestAnimationFrame);
    }
  } finally {
    document.removeEventListener("visibilitychange", holdIfIdle);
    clock.pause();
    recorder.stop();
    for (const track of stream.getTracks()) track.stop();
  }
  await stopped;
  return signal.aborted ? null : new Blob(chunks, { type: `video/${videoEnding()}` });
}
