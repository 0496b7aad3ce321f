// A slow line that loses every request the first time, for `thumbs.py`. It runs before the page.
(() => {
  const [LAG, PAUSE] = [10, 5]; // Milliseconds.
  const READS = /\/(positions|inquiries|questions|plans|packs|previews|codes|comparisons|reviews)$/;
  // The page cannot send these twice safely, so it says that they failed, and one taps again.
  const UNREPEATED = /\/(v1\/games|uploads|campaigns|box|removals|links|branches|refusals)$/;
  const [send, wait] = [fetch, setTimeout];
  const lost = new Set();
  let [under_way, gate, release] = [0, null, () => {}];

  // The page's own pauses are cut short, but for those after which it takes its service for gone.
  window.setTimeout = (then, ms) => wait(then, ms > 5000 || ms === 3000 ? ms : Math.min(ms, PAUSE));

  window.fetch = async (path, request) => {
    if (path.includes("/stream")) return send(path, request);
    const key = `${path} ${request.body}`;
    under_way += 1;
    try {
      await new Promise((resume) => wait(resume, LAG));
      await gate;
      if (lost.delete(key)) {
        const response = await send(path, request);
        return new Response(await response.arrayBuffer(), response); // Under way until it is whole.
      }
      const isRepeated = !(request.body && UNREPEATED.test(path));
      lost.add(key);
      if (request.body && isRepeated && !READS.test(path)) await send(path, request); // Only its answer is lost.
      throw new TypeError("The line dropped.");
    } finally {
      wait(() => under_way--, 2 * PAUSE); // By then, one that is sent again is under way.
    }
  };

  const frame = () => new Promise(requestAnimationFrame);
  const isBusy = () =>
    document.body.matches(".shielded") ||
    (!gate && (under_way > 0 || document.querySelector(".reply[aria-busy]")));

  window.line = {
    hold() {
      gate = new Promise((resume) => {
        release = resume;
      });
    },
    release() {
      gate = null;
      release();
    },
    /** Until nothing more is asked, and what came is laid out. */
    async quiet() {
      for (let calm = 0; calm < 2; calm = isBusy() ? 0 : calm + 1)
        await (isBusy() ? new Promise((resume) => wait(resume, 2 * LAG)) : frame());
    },
  };
})();
