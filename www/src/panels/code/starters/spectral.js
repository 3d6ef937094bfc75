// A spectral PSR, with one-step histories and tests.
const rank = 10; // the most dimensions to keep
const margin = 2; // keep what is this many times the noise
const floor = 0.001; // keeps predictions above 0

class Spectral {
  constructor(actions, observations) {
    this.size = observations;
    this.pairs = actions * observations;
  }

  fit(episodes) {
    const n = this.pairs;
    if (n > 200) throw new Error("This world is too large.");
    // How often step x came between history h and test t.
    const counts = zeros(n, n, n);
    for (const episode of episodes) {
      const steps = episode.map(([a, o]) => a * this.size + (o ?? NaN));
      for (let i = 2; i < steps.length; i++) {
        const [h, x, t] = steps.slice(i - 2, i + 1);
        if (h + x + t >= 0) counts[x][h][t]++; // none is missing
      }
    }
    const hankel = transpose(counts.map((M) => M.map(sum)));
    const seen = hankel.map(sum);
    // Dividing by roots makes the noise the same everywhere.
    const root = seen.map((count) => Math.sqrt(count || 1));
    const scale = (row) => row.map((p, x) => p / root[x]);
    const { values, left, right } = svd(transpose(hankel.map(scale)).map(scale));
    const noise = margin * Math.sqrt(n / sum(seen));
    const kept = values.filter((s, i) => i === 0 || (i < rank && s > noise));
    const past = kept.map((s, i) => scale(right[i]).map((u) => u / s));
    const future = transpose(kept.map((_, i) => scale(left[i])));
    this.operators = counts.map((M) => multiply(past, multiply(M, future)));
    this.start = multiply(normalise(seen), future);
    this.total = multiply(past, seen);
    this.readouts = this.operators.map((M) => multiply(M, this.total));
  }

  reset() {
    this.state = this.start;
  }

  predict(action) {
    const first = action * this.size;
    const rows = this.readouts.slice(first, first + this.size);
    const raw = multiply(rows, this.state);
    return normalise(raw.map((p) => Math.max(p, floor / this.size)));
  }

  observe(action, seen) {
    if (seen === null) return this.reset();
    const operator = this.operators[action * this.size + seen];
    const next = multiply(this.state, operator);
    const p = dot(next, this.total);
    this.state = p > floor ? next.map((entry) => entry / p) : this.start;
  }
}
