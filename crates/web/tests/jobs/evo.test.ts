import { run } from "../modules/native";
import {
  button,
  choose,
  dragTo,
  dropFile,
  expect,
  field,
  inspect,
  panel,
  reload,
  saved,
  test,
} from "../user";

test.beforeEach(({ page }) => page.goto("#evo"));

test("a game against the AI, with its reasons", async ({ page }) => {
  const game = panel(page, "The game");
  const playable = page.locator("[data-playable=true]").first();
  await expect(game).toContainText("Turn 1: your move");
  await playable.press("Enter");
  await inspect(page, "evo-choosing");
  await button(page, /^play .* square 1/i).press("Enter");
  await expect(game.getByRole("listitem").first()).toContainText(/You: play/i);

  for (const turn of [2, 3, 4]) {
    await button(page, "End turn").click();
    await expect(game).toContainText(`Turn ${turn}: your move`);
  }
  await playable.click();
  await dragTo(page, playable, page.locator("[data-drop]").last());
  await expect(game.getByRole("listitem").first()).toContainText(/You: (play|evolve)/i);
  await game.getByText("Why").first().click();
  await expect(game.getByRole("group").first().getByRole("listitem").first()).toBeVisible();
  await button(page, "Hint").click();
  await expect(game).toContainText("Hint:");
  await inspect(page, "evo-play");

  await reload(page);
  await expect(game).toContainText("Turn 4: your move");
});

test("a designer's sheet is dropped, edited, reported on and saved", async ({ page }) => {
  const rows = [
    "Name;Family;Rank;Cost;HP;ATK;Art",
    "Ant;ants;private;2;6;2;a.png",
    "Bee;bees;private;3;8;3;b.png",
    "Cat;cats;private;3;9;2;c.png",
    "Dog;dogs;private;3;8;3;d.png",
  ];
  await dropFile(page, "mine.csv", rows.join("\r\n"));
  await expect(panel(page, "Cards")).toContainText("4 cards in 4 families");
  await expect(panel(page, "Cards")).toContainText("Art");

  await field(page, "Name of card 2").fill("Ant");
  await expect(page.getByRole("table").getByRole("alert")).toContainText("Ant");
  await inspect(page, "evo-cards");
  await field(page, "Name of card 2").fill("Titan");
  await field(page, "Attack of card 2").fill("60");
  await field(page, "Cost of card 2").fill("900");
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(run("evo-discard-ai", ["check", (await saved(page)).path])).toMatchObject({
    cards: [{ name: "Ant" }, { name: "Titan", attack: 60 }, { name: "Cat" }, { name: "Dog" }],
  });

  await choose(page, "Balance");
  await field(page, "Games").fill("200");
  await button(page, "Run the report").click();
  await expect(panel(page, "Balance report")).toContainText("Titan: never played");
});

test("a long report is stopped, and a short one has its plots", async ({ page }) => {
  await choose(page, "Balance");
  await field(page, "Games").fill("100000000");
  await button(page, "Run the report").click();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await button(page, "Stop").click();
  await expect(page.getByText("Stopped")).toBeVisible();

  await field(page, "Games").fill("300");
  await button(page, "Run the report").click();
  await expect(page.getByRole("table", { name: "Win rate by card" })).toContainText("Plague Rat");
  await field(page, "Values").fill("1,3,6");
  await button(page, "Run for each value").click();
  await expect(page.getByRole("table", { name: "Games won by A" })).toContainText("income 6");
  await inspect(page, "evo-balance");
  expect((await saved(page, button(panel(page, "Balance report"), "Save as SVG"))).text).toContain(
    "<svg",
  );
});
