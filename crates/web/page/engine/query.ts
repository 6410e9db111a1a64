/** Hooks that keep an answer up to date with its question. */

import { useEffect, useState } from "preact/hooks";
import type { AnswerOf, CallOf, Engine } from "./engine";
import { Fault } from "./fault";

export interface Query<Answer = unknown> {
  /** The last answer that came, which stays on show while a later question is open or refused. */
  answer?: Answer;
  fault?: Fault;
  status: "idle" | "working" | "answered" | "refused" | "stopped";
  /** From 0 to 1, for work that knows its end. */
  progress?: number;
  start(): void;
  stop(): void;
}

type Outcome<Answer> = Omit<Query<Answer>, "start" | "stop"> & { question?: string };

function useQuery<Verbs, Verb extends keyof Verbs>(
  engine: Engine<Verbs>,
  verb: Verb,
  call: CallOf<Verbs[Verb]> | undefined,
  { isLong, onDemand }: { isLong: boolean; onDemand: boolean },
): Query<AnswerOf<Verbs[Verb]>> {
  const question = JSON.stringify([verb, call, engine.edition.value]);
  const [outcome, setOutcome] = useState<Outcome<AnswerOf<Verbs[Verb]>>>({ status: "idle" });
  const [wish, setWish] = useState<{ question: string; runs: boolean }>();
  const hasWish = wish?.question === question;
  const runs = call !== undefined && (hasWish ? wish.runs : !onDemand);

  useEffect(() => {
    if (!runs) return undefined;
    const controller = new AbortController();
    const { signal } = controller;
    const tell = (news: Outcome<AnswerOf<Verbs[Verb]>>): void => {
      if (!signal.aborted) setOutcome(({ answer }) => ({ answer, question, ...news }));
    };
    const onProgress = (progress: number): void => tell({ status: "working", progress });
    tell({ status: "working" });
    engine.ask(verb, call, { signal, onProgress, isLong }).then(
      (answer) => tell({ status: "answered", answer }),
      (thrown: unknown) => tell({ status: "refused", fault: Fault.of(thrown) }),
    );
    return () => controller.abort();
  }, [question, runs, hasWish && wish]);

  const controls = {
    start: () => setWish({ question, runs: true }),
    stop: () => setWish({ question, runs: false }),
  };
  if (!runs) return { ...controls, status: hasWish ? "stopped" : "idle" };
  const current = outcome.question === question ? outcome : { status: "working" as const };
  const answer = onDemand && current.status !== "answered" ? undefined : outcome.answer;
  return { ...controls, ...current, answer };
}

/** Asks whenever the call changes, unless there is none. */
export function useAnswer<Verbs, Verb extends keyof Verbs>(
  engine: Engine<Verbs>,
  verb: Verb,
  call: CallOf<Verbs[Verb]> | undefined,
): Query<AnswerOf<Verbs[Verb]>> {
  return useQuery(engine, verb, call, { isLong: false, onDemand: false });
}

/** The same for a search, which may take long and so has the second worker. */
export function useSearch<Verbs, Verb extends keyof Verbs>(
  engine: Engine<Verbs>,
  verb: Verb,
  call: CallOf<Verbs[Verb]> | undefined,
): Query<AnswerOf<Verbs[Verb]>> {
  return useQuery(engine, verb, call, { isLong: true, onDemand: false });
}

/** Long work that waits to be started, and is dropped when the call changes. */
export function useJob<Verbs, Verb extends keyof Verbs>(
  engine: Engine<Verbs>,
  verb: Verb,
  call: CallOf<Verbs[Verb]> | undefined,
): Query<AnswerOf<Verbs[Verb]>> {
  return useQuery(engine, verb, call, { isLong: true, onDemand: true });
}
