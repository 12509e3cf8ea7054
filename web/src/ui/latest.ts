/**
 * Makes slow work fit to be asked for often. Only one run is under way at a time, and
 * whatever is asked for meanwhile becomes one more run, with the latest argument.
 */
export function latestOnly<Argument>(work: (argument: Argument) => Promise<void>) {
  let wanted: { argument: Argument } | undefined;
  let running: Promise<void> | undefined;

  async function drain(): Promise<void> {
    try {
      while (wanted) {
        const { argument } = wanted;
        wanted = undefined;
        await work(argument);
      }
    } finally {
      running = undefined;
    }
  }

  return (argument: Argument): Promise<void> => {
    wanted = { argument };
    running ??= drain();
    return running;
  };
}
