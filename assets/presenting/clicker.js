// Two buttons, forward and back, that are enough for a run of any length.

const DOUBLE_PRESS_MS = 320;

export class Clicker {
  #burst = null;

  constructor(player) {
    this.player = player;
  }

  /** Every press acts at once. Exactly two in quick succession then go on to a key event. */
  press(direction) {
    const { clock } = this.player;
    const before = this.#burst;
    this.cancel();
    const burst =
      before?.direction === direction ? before : { direction, presses: 0, hurried: clock.playing };
    burst.presses++;
    if (clock.playing) clock.pause();
    else this.#step(direction);
    burst.timer = setTimeout(() => this.#finish(burst), DOUBLE_PRESS_MS);
    this.#burst = burst;
  }

  cancel() {
    clearTimeout(this.#burst?.timer);
    this.#burst = null;
  }

  /** Past either end of the steps, turn the pages of what is said. */
  #step(direction) {
    const { clock, explanation } = this.player;
    if (clock.neighbour(clock.wanted, direction) !== clock.wanted) return clock.stepBy(direction);
    explanation.said.scrollBy(0, 0.75 * direction * explanation.said.clientHeight);
  }

  #finish({ direction, presses, hurried }) {
    const { clock, reel } = this.player;
    this.#burst = null;
    const arrived = clock.wanted === reel.last || reel.keys.some(([step]) => step === clock.wanted);
    if (presses !== 2 || arrived) return;
    if (direction > 0 && !hurried) clock.play(true);
    else clock.toKeyEvent(direction);
  }
}
