// A Bayes filter for Tiger. It learns nothing, since
// it is told the rules. Try a wrong accuracy.
const accuracy = 0.85;

const listen = 0;

class TigerFilter {
  constructor(actions, observations) {
    if (actions !== 3 || observations !== 2) {
      throw new Error("This filter knows only Tiger.");
    }
  }

  fit(episodes) {}

  // The belief: is the tiger on the left or the right?
  reset() {
    this.belief = [0.5, 0.5];
  }

  // A row for each side, a column for each observation.
  emissions(action) {
    const right = action === listen ? accuracy : 0.5;
    return [
      [right, 1 - right],
      [1 - right, right],
    ];
  }

  predict(action) {
    return multiply(this.belief, this.emissions(action));
  }

  // Opening a door puts the tiger behind either one.
  // Otherwise Bayes' rule weighs each side.
  observe(action, seen) {
    if (action !== listen) return this.reset();
    const weigh = (row, side) => this.belief[side] * row[seen];
    this.belief = normalise(this.emissions(action).map(weigh));
  }
}
