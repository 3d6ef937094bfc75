// Counts what followed the last step.
class Counts {
  constructor(actions, observations) {
    this.actions = actions;
    this.size = observations;
  }

  // An episode is a list of [action, observation].
  fit(episodes) {
    const overall = zeros(this.actions, this.size);
    this.after = [];
    for (const episode of episodes) {
      this.reset();
      for (const [action, seen] of episode) {
        if (seen !== null) overall[action][seen]++;
        if (seen !== null && this.last !== null) {
          this.after[this.last] ??= [];
          const row = this.after[this.last];
          row[action] ??= zeros(this.size);
          row[action][seen]++;
        }
        this.observe(action, seen);
      }
    }
    const even = zeros(this.size).fill(1 / this.size);
    this.guess = overall.map((counts) => mix(counts, even));
    this.after = this.after.map((row) =>
      row.map((counts, a) => mix(counts, this.guess[a])),
    );
  }

  // An episode starts.
  reset() {
    this.last = 0;
  }

  // Gives a probability for each observation.
  predict(action) {
    return this.after[this.last]?.[action] ?? this.guess[action];
  }

  // In a log, a missing observation is null.
  observe(action, seen) {
    const step = 1 + action * this.size + seen;
    this.last = seen === null ? null : step;
  }
}

// Trusts the guess less as the counts grow
// (Witten and Bell 1991).
function mix(counts, guess) {
  const kinds = counts.filter((n) => n > 0).length || 1;
  return normalise(counts.map((n, o) => n + kinds * guess[o]));
}
