// Loaded into the engine's process, where it answers each message with the process's own figures.
const { monitorEventLoopDelay } = require('node:perf_hooks');
const { isMainThread } = require('node:worker_threads');

if (isMainThread) {
  const delays = monitorEventLoopDelay({ resolution: 5 });
  process.on('message', (message) => {
    // Only on request, since its timer would show as idle CPU.
    if (message === 'watch-stalls') delays.enable();
    const { user, system } = process.cpuUsage();
    process.send({
      at: performance.now(),
      cpuMs: (user + system) / 1000,
      bytes: process.memoryUsage.rss(),
      peakBytes: process.resourceUsage().maxRSS * 1024,
      longestStallMs: delays.max / 1e6,
    });
  });
  process.channel.unref();
}
