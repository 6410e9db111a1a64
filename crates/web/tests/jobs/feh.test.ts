import type { Locator, Page } from "@playwright/test";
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

function tile(page: Page, x: number, y: number): Locator {
  return page.getByRole("button", { name: `[${x}, ${y}]` });
}

test.beforeEach(({ page }) => page.goto("#feh"));

test("one's own moves change the enemy phase, which is stepped through", async ({ page }) => {
  const enemy = panel(page, "The enemy phase");
  await expect(tile(page, 2, 2)).toHaveAccessibleName(/in range of/);
  await tile(page, 1, 5).click();
  await expect(tile(page, 1, 3)).toHaveAccessibleName(/reachable/);
  await inspect(page, "feh-choosing");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await expect(tile(page, 1, 3)).toHaveAccessibleName(/your sword.*has acted/);

  await dragTo(page, tile(page, 3, 5), tile(page, 2, 4));
  await expect(tile(page, 2, 4)).toHaveAccessibleName(/your blue tome/);
  await reload(page);
  await expect(enemy.getByRole("listitem").first()).toContainText(/attacks/);
  await button(page, "Next step").click();
  await expect(enemy).toContainText("Why step 1");
  await inspect(page, "feh-enemy-phase");

  await button(page, "Go on to the next turn").click();
  await expect(panel(page, "Turn 2: your moves")).toBeVisible();
});

test("an attack is chosen by its target", async ({ page }) => {
  await button(page, "Go on to the next turn").click();
  await expect(panel(page, "Turn 2: your moves")).toBeVisible();
  await button(page, /your blue tome/).click();
  await button(page, /enemy.*target$/)
    .first()
    .click();
  await inspect(page, "feh-attack");
  await button(page.getByRole("group", { name: "What to do there" }), /attacks/)
    .first()
    .click();
  await expect(panel(page, "Turn 2: your moves").getByRole("listitem")).toContainText("attacks");
});

test("the puzzle is solved, and the solution stepped through", async ({ page }) => {
  await choose(page, "Solve");
  await button(page, "Solve it").click();
  await expect(panel(page, "Solution")).toContainText("Solved");
  await button(page, "Next step").click();
  await inspect(page, "feh-solution");
  await button(page, "Last step").click();
  await expect(button(page, /, enemy /)).toHaveCount(0);
});

test("units and terrain are placed, and a fault is shown at its field", async ({ page }) => {
  await choose(page, "Edit the board");
  await choose(page, "Terrain");
  await tile(page, 5, 5).click();
  await expect(tile(page, 5, 5)).toHaveAccessibleName(/forest/);
  await choose(page, "Add enemy");
  await tile(page, 5, 3).click();
  await field(page, "Weapon type").selectOption("Green tome");
  await enter(field(page, "Special"), "Moonbw");
  await expect(page.getByRole("alert")).toContainText("Unknown special");
  await inspect(page, "feh-edit");
  await enter(field(page, "Special"), "moonb");
  await expect(page.getByRole("alert")).toHaveCount(0);
  const { path } = await saved(page);
  expect(run("feh-turn-ai", ["turn", path])).toHaveProperty("units.length", 7);
});

test("the game's data gives maps and heroes", async ({ page }) => {
  await button(page, "Game data").click();
  await pickFiles(page, "Choose a folder", example("feh-turn-ai", "data"));
  await expect(page.getByRole("dialog")).toContainText(/In use: \d+ files/);
  await button(page, "Close").click();
  await field(page, "Load a map").fill("t0001");
  await page.getByRole("option", { name: /^T0001/ }).click();
  await expect(page.getByRole("group", { name: "The map" }).getByRole("button")).toHaveCount(12);
  await expect(button(page, /, your sword/)).toBeVisible();

  await choose(page, "Edit the board");
  await choose(page, "Add yours");
  await button(page, /\] plain$/)
    .last()
    .click();
  await enter(field(page, "Hero"), "ada");
  await expect(button(page, /Ada.*, your /)).toBeVisible();
  await inspect(page, "feh-hero");
});
