/** Kills the worker that is sent the `nth` call of a method, once. With `after`, calls count from that method on. */
export function killWorkerAt({ method, nth, after }) {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (call) {
    this.counts ||= !after || call.method === after;
    if (this.counts && call.method === method && --nth === 0) {
      this.terminate();
      window.killed = true;
    } else post.call(this, call);
  };
}
