import { run } from "../modules/native";
import { example } from "../places";
import {
  button,
  choose,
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

const MOD = example("fm-hand-ai", "demo-mod");

test.beforeEach(({ page }) => page.goto("#fm"));

test("a hand and a board give fusions, the opponent's plays and advice", async ({ page }) => {
  const fusions = panel(page, "Your best monsters");
  await expect(fusions.getByRole("listitem").first()).toContainText("Storm Drake");
  await expect(panel(page, "Their likely play").getByRole("row").first()).toContainText("%");
  await button(page, "Advise me").click();
  await expect(panel(page, "Your whole turn")).toContainText(/Wins [\d.]+%/);
  await inspect(page, "fm-turn");

  await button(page, "Remove Static Moth").click();
  await enter(field(page, "Add to your hand"), "Sky Soverign");
  await expect(page.getByRole("alert")).toContainText("Sky Sovereign");
  await enter(field(page, "Add to your hand"), "sky sov");
  await expect(fusions.getByRole("listitem").first()).toContainText("Sky Sovereign");

  await button(page, /^Their monster zone 1/).click();
  await button(page, "Empty it").click();
  await button(page, /^Your monster zone 3/).press("Enter");
  await enter(field(page, "Card"), "ridge b");
  await field(page, "Their LP").fill("1000");
  await expect(fusions).toContainText("You can win this turn");
  await inspect(page, "fm-lethal");
  expect(run("fm-hand-ai", ["best", (await saved(page)).path, "--cards", MOD])).toMatchObject({
    strongest: { name: "Sky Sovereign" },
  });
});

test("a hand that is known gives exact odds", async ({ page }) => {
  await page.getByText("What you know of their cards").click();
  for (const card of ["Ember Newt", "Gale Finch"]) {
    await enter(field(page, "Add to their hand, if you can see it"), card);
    await expect(button(page, `Remove ${card}`)).toHaveCount(2);
  }
  await expect(panel(page, "Their likely play")).toContainText(/Exact.*Cinder Wyvern/);
});

test("drops and ranks are looked up", async ({ page }) => {
  await choose(page, "Drops and ranks");
  await expect(panel(page, "Drops").getByRole("row").nth(1)).toContainText("The Rival");
  await field(page, "Turns").fill("2");
  const { rank } = run("fm-hand-ai", ["rank", (await saved(page)).path]) as { rank: string };
  await expect(panel(page, "Rank of a duel")).toContainText(rank);
  await inspect(page, "fm-drops");
});

test("a deck meets an opponent, and a bad line is named", async ({ page }) => {
  await choose(page, "Try a deck");
  await field(panel(page, "Duels"), "Duels").fill("100");
  await button(page, "Run the duels").click();
  await expect(panel(page, "Duels")).toContainText(/wins [\d.]+% of 100 duels/);
  await inspect(page, "fm-deck");
  await field(page, /^Forty cards/).fill("3 Ember Newt\n3 Gale Flinch");
  await expect(page.getByRole("alert")).toContainText(/line 2.*Gale Finch/);
});

test("a folder of data is taken and remembered", async ({ page }) => {
  await button(page, "Game data").click();
  await pickFiles(page, "Choose a folder", MOD);
  await expect(page.getByRole("dialog")).toContainText("In use: 6 files");
  await button(page, "Close").click();
  await reload(page);
  await expect(panel(page, "Your best monsters")).toContainText("Storm Drake");
  await button(page, "Game data").click();
  await expect(page.getByRole("dialog")).toContainText("In use: 6 files");
  await button(page, "Forget").click();
  await expect(page.getByRole("dialog")).toContainText("In use: invented cards");
});
