// EM (Baum-Welch) for a model with hidden states.
const states = 6;
const iterations = 25;

const uneven = () => 0.01 + Math.random() ** 3;
const randomRow = (row) => normalise(row.map(uneven));
const smooth = (row) => normalise(row.map((n) => n + 0.01));

class EM {
  constructor(actions, observations) {
    this.sizes = [actions, states, observations];
    // By action: Pr(next state | state), and
    // Pr(observation | next state).
    const draw = (M) => M.map(randomRow);
    this.moves = zeros(actions, states, states).map(draw);
    this.emissions = zeros(...this.sizes).map(draw);
    this.start = randomRow(zeros(states));
  }

  fit(episodes) {
    for (let i = 1; i <= iterations; i++) {
      const moves = zeros(this.sizes[0], states, states);
      const emissions = zeros(...this.sizes);
      const start = zeros(states);
      for (const episode of episodes) {
        this.count(episode, moves, emissions, start);
      }
      this.moves = moves.map((M) => M.map(smooth));
      this.emissions = emissions.map((M) => M.map(smooth));
      this.start = smooth(start);
    }
  }

  // The E-step: forward, then backward, to add up how
  // often each move and emission is expected to occur.
  count(episode, moves, emissions, start) {
    this.reset();
    const forward = episode.map(([action, seen]) => {
      const belief = this.belief;
      return [belief, this.observe(action, seen)];
    });
    let after = this.belief; // given the whole episode
    for (let t = episode.length - 1; t >= 0; t--) {
      const [action, seen] = episode[t];
      const [belief, ahead] = forward[t];
      const ratios = after.map((p, to) => {
        if (seen !== null) emissions[action][to][seen] += p;
        return p / ahead[to];
      });
      after = belief.map((p, from) => {
        const chances = this.moves[action][from];
        const counts = moves[action][from];
        let total = 0;
        for (let to = 0; to < states; to++) {
          const share = p * chances[to] * ratios[to];
          counts[to] += share;
          total += share;
        }
        return total;
      });
    }
    for (let s = 0; s < states; s++) start[s] += after[s];
  }

  reset() {
    this.belief = this.start;
  }

  predict(action) {
    const ahead = multiply(this.belief, this.moves[action]);
    return multiply(ahead, this.emissions[action]);
  }

  observe(action, seen) {
    const ahead = multiply(this.belief, this.moves[action]);
    const E = this.emissions[action];
    const weigh = (p, s) => (seen === null ? p : p * E[s][seen]);
    this.belief = normalise(ahead.map(weigh));
    return ahead;
  }
}
