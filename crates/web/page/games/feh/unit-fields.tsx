import { Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import type { Fault } from "../../engine/fault";
import { useAnswer } from "../../engine/query";
import { Button } from "../../ui/button";
import { Chips } from "../../ui/chips";
import { Checkbox, NumberField, Select, TextField } from "../../ui/fields";
import { NameField } from "../../ui/name-field";
import { Panel } from "../../ui/panel";
import { Problem } from "../../ui/problem";
import { nameOf } from "./token";
import { engine, type UnitView } from "./verbs";
import { editBoard, type Skill, type Unit } from "./work";

const COLORS = ["red", "blue", "green", "colorless"];
const WEAPONS = [
  ...["sword", "lance", "axe", "staff", "bow", "dagger"],
  ...["tome", "breath", "beast"].flatMap((kind) => COLORS.map((color) => `${color}_${kind}`)),
  ...["bow", "dagger"].flatMap((kind) => COLORS.slice(0, 3).map((color) => `${color}_${kind}`)),
];
const MOVES = ["infantry", "armor", "cavalry", "flier"];
const TRAITS = [["", "None"], ["hp", "HP"], "atk", "spd", "def", "res"] as const;

/** The keys whose faults have a field to stand beside. */
const PLACED =
  /\.(hero|weapon_skill|refine|assist|special|skills|hp|max_hp|atk|spd|def|res|cooldown|merges|dragonflowers)\b/;

function skillName(skill: Skill | null | undefined): string {
  return (typeof skill === "object" ? skill?.name : skill) ?? "";
}

interface Props {
  unit: Unit;
  index: number;
  view: UnitView | undefined;
  fault: Fault | undefined;
  onRemoved(): void;
}

export function UnitFields({ unit, index, view, fault, onRemoved }: Props): JSX.Element {
  const names = useAnswer(engine, "names", null).answer;
  const own = fault?.within(`units[${index}]`);
  const at = (key: string): Fault | undefined => own?.within(`units[${index}].${key}`);
  const set = (change: Partial<Unit>): void =>
    editBoard(
      (board) => Object.assign(board.units[index] ?? {}, change),
      `${index} ${Object.keys(change)}`,
    );

  const figure = (
    key: "hp" | "max_hp" | "atk" | "spd" | "def" | "res" | "cooldown" | "merges" | "dragonflowers",
    label: string,
  ) => (
    <NumberField
      label={label}
      value={unit[key] ?? undefined}
      placeholder={String((view && key in view && view[key as keyof UnitView]) || "")}
      fault={at(key)}
      onChange={(value) => set({ [key]: value })}
      onClear={() => set({ [key]: undefined })}
    />
  );
  const skill = (
    key: "weapon_skill" | "refine" | "assist" | "special",
    label: string,
    known?: string[],
  ) => (
    <NameField
      label={label}
      names={known}
      value={skillName(unit[key])}
      fault={at(key)}
      onEnter={(name) => set({ [key]: name || undefined })}
    />
  );
  const trait = (key: "asset" | "flaw", label: string) => (
    <Select
      label={label}
      value={unit[key] ?? ""}
      choices={TRAITS}
      onChange={(stat) => set({ [key]: stat || undefined })}
    />
  );
  /** A hero brings its own types and figures. Without one, the unit keeps those that it had. */
  const become = (hero: string): void =>
    editBoard((board) => {
      const { team, pos, id, slot, assist, special, skills } = unit;
      const { move, weapon, hp, atk, spd, def, res } = view ?? unit;
      const kept = { team, pos, id, slot, assist, special, skills };
      board.units[index] = hero
        ? { ...kept, hero }
        : { ...kept, move, weapon, hp, atk, spd, def, res };
    });
  const remove = (): void => {
    editBoard((board) => board.units.splice(index, 1));
    onRemoved();
  };
  const skills = unit.skills ?? [];

  return (
    <Panel
      title={view ? nameOf(view) : "Unit"}
      actions={<Button Icon={Trash2} label="Remove" onClick={remove} />}
    >
      {own && !PLACED.test(own.place) && <Problem fault={own} />}
      <div class="fields">
        <NameField
          label="Hero"
          placeholder="None: type the figures"
          names={names?.heroes}
          value={unit.hero ?? ""}
          fault={at("hero")}
          onEnter={become}
        />
        <TextField
          label="Name on the map"
          value={unit.label ?? ""}
          onChange={(label) => set({ label: label || undefined })}
        />
      </div>
      {unit.hero ? (
        <div class="fields">
          {trait("asset", "Asset")}
          {trait("flaw", "Flaw")}
          {figure("merges", "Merges")}
          {figure("dragonflowers", "Dragonflowers")}
        </div>
      ) : (
        <div class="fields">
          <Select
            label="Weapon type"
            value={unit.weapon ?? "sword"}
            choices={WEAPONS}
            onChange={(weapon) => set({ weapon })}
          />
          <Select
            label="Move type"
            value={unit.move ?? "infantry"}
            choices={MOVES}
            onChange={(move) => set({ move })}
          />
          <Checkbox
            label="Asleep"
            value={unit.active === false}
            onChange={(asleep) => set({ active: !asleep })}
          />
        </div>
      )}
      <div class="fields">
        {figure("hp", "HP")}
        {figure("max_hp", "Max HP")}
        {figure("atk", "Atk")}
        {figure("spd", "Spd")}
        {figure("def", "Def")}
        {figure("res", "Res")}
      </div>
      <div class="fields">
        {skill("weapon_skill", "Weapon", names?.weapons)}
        {unit.hero && skill("refine", "Refine")}
        {skill("assist", "Assist", names?.assists)}
        {skill("special", "Special", names?.specials)}
        {unit.special && figure("cooldown", "Cooldown")}
      </div>
      <NameField
        label="Add a skill"
        names={names?.skills}
        fault={at("skills")}
        onEnter={(name) => set({ skills: [...skills, name] })}
      />
      <Chips
        label="Skills"
        names={skills.map(skillName)}
        onRemove={(gone) => set({ skills: skills.toSpliced(gone, 1) })}
      />
    </Panel>
  );
}
