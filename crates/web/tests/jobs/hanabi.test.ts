import { run } from "../modules/native";
import { button, enter, expect, field, inspect, panel, reload, saved, test } from "../user";

const SOURCE = "A replay link, a game or a seed";

test.beforeEach(({ page }) => page.goto("#hanabi"));

test("a lost game is stepped through, to the loss and along the better line", async ({ page }) => {
  const review = panel(page, "Review");
  await expect(review).toContainText(/Turn \d+: the best score falls to 24/);
  await button(page, "Next step").press("Enter");
  await expect(page.locator(".callout").first()).toContainText(/^Alice (clues|plays|discards)/);

  await button(review, "Show the turn").first().click();
  await expect(
    page.getByRole("list", { name: "Discards" }).getByRole("listitem").first(),
  ).toBeVisible();
  await page.getByText("All turns").click();
  await expect(page.getByRole("list", { name: "Turns" })).toContainText("points lost");
  await inspect(page, "hanabi-loss");

  await button(review, "Better line").first().click();
  const line = panel(page, /^A better line from turn/);
  await expect(line).toBeVisible();
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
  await button(page, "Last step").click();
  await expect(line).toContainText("25 / 25");
  await inspect(page, "hanabi-better-line");
  expect(run("hanabi-bot", ["replay", (await saved(page)).path])).toMatchObject({ score: 25 });
  await reload(page);
  await expect(line).toContainText("25 / 25");
});

test("a seed is played by the bot, and its link opens as the same game", async ({ page }) => {
  await enter(field(page, SOURCE), "p5v16s1");
  await expect(page.getByRole("list", { name: /^The hand of/ })).toHaveCount(5);
  await button(page, "Let it play to the end").click();
  const step = page.getByRole("slider");
  await expect(step).toHaveAttribute("max", /\d\d/);
  const turns = (await step.getAttribute("max")) ?? "";
  await step.fill("25");
  await inspect(page, "hanabi-variant");

  const link = await page.getByRole("link", { name: "Open on hanab.live" }).getAttribute("href");
  await button(page, "Back to the example").click();
  await expect(page.getByRole("list", { name: /^The hand of/ })).toHaveCount(3);
  await enter(field(page, SOURCE), link ?? "");
  await expect(page.getByRole("list", { name: /^The hand of/ })).toHaveCount(5);
  await expect(step).toHaveAttribute("max", turns);
});

test("what is no game gets a message, and stays to be mended", async ({ page }) => {
  await enter(field(page, SOURCE), "p9v0s1");
  await expect(page.getByRole("alert")).toContainText(/players/i);
  await expect(field(page, SOURCE)).toHaveValue("p9v0s1");
  await expect(page.getByRole("list", { name: "The hand of Alice" })).toBeVisible();
});
