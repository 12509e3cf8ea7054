/**
 * Wraps a slow function so that it can be called often. Only one run is under way at a time. All
 * the calls that come during a run become one more run, with the latest call's argument.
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
