const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];
/** npm passes on to its script the Ctrl-C that the terminal has already sent it. */
const ECHO_MS = 1000;

/** Resolves at Ctrl-C or a request to end, so that the process can tidy up; another such signal ends it at once. */
export function interrupted(): Promise<void> {
  return new Promise((resolve) => {
    function stop(): void {
      resolve();
      setTimeout(() => SIGNALS.forEach((signal) => process.off(signal, stop)), ECHO_MS).unref();
    }
    for (const signal of SIGNALS) process.on(signal, stop);
  });
}
