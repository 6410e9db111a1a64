import { gzipSync } from "node:zlib";
import { run } from "../modules/native";
import { example } from "../places";
import {
  button,
  choose,
  dragTo,
  enter,
  expect,
  field,
  inspect,
  panel,
  pickFiles,
  reload,
  saved,
  test,
} from "../user";

test.beforeEach(({ page }) => page.goto("#mtg"));

test("a block of one's own is weighed against the best", async ({ page }) => {
  const best = panel(page, "Best block");
  await expect(best).toContainText("Proved best");
  await inspect(page, "mtg-block");

  const weaver = button(page, /^Bough Weaver/);
  await dragTo(page, weaver, button(page, /^Kiln Guard/));
  await expect(page.getByRole("listitem", { name: "Kiln Guard attacks" })).toContainText(
    "Bough Weaver",
  );
  await expect(panel(page, "Your block")).toContainText(
    /worse than the best block|You lose the game with this block/,
  );
  await inspect(page, "mtg-own-block");

  await button(page, /^Fern Cub/).press("Enter");
  await field(page, "Blocks").selectOption("2. Ash Drake");
  await expect(panel(page, "Your block").getByRole("alert")).toContainText("Not legal");
  await inspect(page, "mtg-illegal-block");

  await button(page, "Show the best").click();
  await expect(panel(page, "Your block")).toBeHidden();
});

test("creatures are typed in short or by name, and a bad one stays in its field", async ({
  page,
}) => {
  const add = field(page, "Add to your creatures");
  await enter(add, "9/9 flyng");
  await expect(page.getByRole("group", { name: "You" }).getByRole("alert")).toContainText("flying");
  await expect(add).toHaveValue("9/9 flyng");
  await enter(add, "9/9 flying");
  await expect(button(page, /flying.*9\/9/)).toBeVisible();

  await add.fill("ridge h");
  await page.getByRole("option", { name: "Ridge Hawk" }).click();
  await choose(page, "Best attack");
  await expect(page.getByRole("listitem", { name: "Ridge Hawk attacks" })).toBeVisible();
  await inspect(page, "mtg-attack");
});

test("a hand gets a plan, which the binary gives too", async ({ page }) => {
  await choose(page, "Plan my turn");
  await field(page.getByRole("group", { name: "Opponent" }), "Life").fill("2");
  await button(page, "Remove Cinder Dart").click();
  await field(page, "Add to your hand").fill("long f");
  await page.getByRole("option", { name: "Long Fuse" }).click();
  await expect(page.getByRole("list", { name: "Your hand" })).toContainText("Long Fuse");
  await expect(panel(page, "Plan")).toContainText(/Long Fuse/);
  await expect(panel(page, "Plan")).toContainText(/you win/i);
  await inspect(page, "mtg-plan");
  const { path } = await saved(page);
  expect(
    run("mtg-combat", ["plan", path, "--cards", example("mtg-combat", "set.json")]),
  ).toMatchObject({ lethal: true });
});

test("a board file opens with each copy drawn, and saves to the same answer", async ({ page }) => {
  const wurm = example("mtg-combat", "wurm.json");
  await pickFiles(page, "Open", wurm);
  await expect(
    page.getByRole("listitem", { name: "Craw Wurm attacks" }).getByRole("button"),
  ).toHaveText([/Wurm.*dies/, /Bear.*dies/, /Bear.*dies/]);
  const { path } = await saved(page);
  expect(run("mtg-combat", ["block", path])).toEqual(run("mtg-combat", ["block", wurm]));
});

test("card data is remembered, its names stay text, and unknown rules are named", async ({
  page,
}) => {
  const name = "<img src=x> Oddity";
  const oracle_text = "Whenever this creature attacks, exchange combat damage with the moon.";
  const card = {
    name,
    type_line: "Creature — Horror",
    mana_cost: "{1}",
    power: "2",
    toughness: "2",
    oracle_text,
  };
  await button(page, "Card data").click();
  await pickFiles(page, "Choose files", {
    name: "cards.json.gz",
    mimeType: "application/gzip",
    buffer: gzipSync(JSON.stringify([card])),
  });
  await expect(page.getByRole("dialog")).toContainText("In use: cards.json.gz");
  await inspect(page, "mtg-data");
  await pickFiles(page, "Choose files", example("mtg-combat", "thicket.txt"));
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("thicket.txt");
  await button(page, "Close").click();

  await reload(page);
  await field(page, "Add to their creatures").fill("oddity");
  await page.getByRole("option", { name }).click();
  await expect(panel(page, "Best block")).toContainText(`${name}: ${oracle_text}`);
  await expect(panel(page, "Best block")).not.toContainText("Proved best");
});

test("a board with abilities, a planeswalker and a block of its own loses nothing", async ({
  page,
}) => {
  const lords = example("mtg-combat", "lords.json");
  await pickFiles(page, "Open", lords);
  await expect(panel(page, "Your block")).toContainText(/best block/);
  await expect(page.getByRole("list", { name: "Other permanents" })).toContainText("Sage");
  await inspect(page, "mtg-abilities");
  const resolve = (file: string) =>
    run("mtg-combat", ["resolve", file, "--cards", example("mtg-combat", "modern.json")]);
  expect(resolve((await saved(page)).path)).toEqual(resolve(lords));
});
