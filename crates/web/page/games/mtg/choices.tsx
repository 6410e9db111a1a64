import type { JSX } from "preact";
import { words } from "../../ui/format";
import { nameOf, type Table } from "./table";
import type { CombatAnswer, Party } from "./verbs";
import { attackerOf, otherThan } from "./work";

function partyName(table: Table, party: Party): string {
  const attacker = attackerOf(table.work);
  if (typeof party === "string") return `the ${words(party)}`;
  if ("permanent" in party) return `planeswalker or battle #${party.permanent}`;
  const [who, index] =
    "attacker" in party ? [attacker, party.attacker] : [otherThan(attacker), party.blocker];
  return `${who === "you" ? "your" : "their"} ${nameOf(table, { who, index })} #${index}`;
}

/** The parts of a play that the table does not draw. */
export function Choices({
  table,
  answer,
}: {
  table: Table;
  answer: CombatAnswer;
}): JSX.Element | null {
  const name = (party: Party): string => partyName(table, party);
  const attacks = (answer.attacked_permanents ?? []).map(
    ({ attacker, permanent }) => `Send ${name({ attacker })} at ${name({ permanent })}`,
  );
  const triggers = (answer.triggers ?? []).map(({ source, mode, targets }) => {
    const choices = [
      typeof mode === "number" && `takes mode ${mode + 1}`,
      targets.length > 0 && `targets ${targets.map(name).join(" and ")}`,
    ];
    return `The trigger of ${name(source)} ${choices.filter(Boolean).join(" and ")}`;
  });
  const lines = [...attacks, ...triggers];
  if (lines.length === 0) return null;
  return (
    <ul class="lines">
      {lines.map((line, index) => (
        <li key={index}>{line}</li>
      ))}
    </ul>
  );
}
