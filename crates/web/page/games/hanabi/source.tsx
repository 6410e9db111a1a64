import { Search } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Fault } from "../../engine/fault";
import { bytesOf } from "../../state/files";
import { TextField } from "../../ui/fields";
import { Problem } from "../../ui/problem";
import { engine } from "./verbs";
import { replaceGame } from "./work";

/** Takes whatever the user has of a game. */
export function Source(): JSX.Element {
  const [text, setText] = useState("");
  const [fault, setFault] = useState<Fault>();
  const load = async (event: Event): Promise<void> => {
    event.preventDefault();
    try {
      replaceGame(await engine.ask("read", { bytes: await bytesOf(new Blob([text])) }));
      setText("");
    } catch (thrown) {
      setFault(Fault.of(thrown));
    }
  };
  const type = (typed: string): void => {
    setText(typed);
    setFault(undefined);
  };
  return (
    <form class="stack" onSubmit={load}>
      <div class="fields">
        <TextField
          label="A replay link, a game or a seed"
          hidesLabel
          placeholder="A hanab.live link, a game, or a seed such as p3v0s1"
          value={text}
          onChange={type}
        />
        <button type="submit" class="button primary">
          <Search /> Review
        </button>
      </div>
      <Problem fault={fault} withPlace />
    </form>
  );
}
