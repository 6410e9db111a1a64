import type { Locator } from "@playwright/test";
import { button, dropFile, expect, field, panel, pickFiles, reload, test, textFile } from "../user";

test("edits are undone and redone, and survive a reload and a visit to another game", async ({
  page,
}) => {
  await page.goto("");
  const life = field(page.getByRole("group", { name: "You" }), "Life");
  await life.fill("");
  await life.pressSequentially("31");
  await expect(panel(page, "Best block")).toContainText("31");
  await page.keyboard.press("Control+z");
  await expect(life).toHaveValue("7");
  await button(page, "Redo").click();
  await expect(life).toHaveValue("31");

  await page.getByRole("link", { name: "Hanabi" }).click();
  await expect(page).toHaveTitle(/Hanabi/);
  await page.getByRole("link", { name: "Magic" }).click();
  await reload(page);
  await expect(life).toHaveValue("31");
  await button(page, "Back to the example").click();
  await expect(life).toHaveValue("7");
});

test("a bad figure gets its message beside it", async ({ page }) => {
  await page.goto("");
  const you = page.getByRole("group", { name: "You" });
  await field(you, "Poison").fill("12");
  await expect(you.getByRole("alert")).toContainText("found 12");
  await expect(button(page, /^Fern Cub/)).toBeVisible();
});

test("a damaged link or file leaves the work as it is", async ({ page }) => {
  await page.goto("#mtg=bm90IGEgbGluaw");
  await expect(page.getByRole("status")).toContainText("cut off or damaged");
  await pickFiles(page, "Open", textFile("bad.json", '{"attacker": {"lfe": 3}, "defender": {}}'));
  await expect(page.getByRole("status")).toContainText(/bad\.json: attacker.*life/);
  await expect(button(page, /^Fern Cub/)).toBeVisible();
});

test("a file opens as people save it, chosen or dropped", async ({ page }) => {
  await page.goto("");
  const board = (name: string) =>
    `{"attacker": {"creatures": [{"name": "${name}", "power": 1.0, "toughness": 1},]}, // mine\r\n"defender": {}}`;
  await pickFiles(page, "Open", textFile("wide.json", `\ufeff${board("Zoë")}`, "utf16le"));
  await expect(button(page, /^Zoë/)).toBeVisible();
  await dropFile(page, "dropped.json", board("Moth"));
  await expect(button(page, /^Moth/)).toBeVisible();
});

test("only the game on show is loaded, and the theme is remembered", async ({ page, context }) => {
  const modules = new Set<string>();
  context.on("request", (request) => modules.add(request.url().match(/\w+\.wasm$/)?.[0] ?? ""));
  await page.goto("");
  await expect(panel(page, "Best block")).toContainText("Proved best");
  expect([...modules].filter(Boolean)).toEqual(["mtg_bg.wasm"]);

  const before = (await page.locator("html").getAttribute("data-theme")) ?? "";
  await button(page, /^Use the \w+ theme/).click();
  await page.reload();
  await expect(button(page, `Use the ${before} theme`)).toBeVisible();
});

test("the keyboard alone changes the question, adds a creature and taps it", async ({ page }) => {
  const tabTo = async (target: Locator): Promise<void> => {
    await expect(target).toBeVisible();
    for (let presses = 0; presses < 40; presses++) {
      await page.keyboard.press("Tab");
      if (await target.evaluate((element) => element === document.activeElement)) return;
    }
    throw new Error("the tab key never got there");
  };
  await page.goto("");
  await tabTo(page.getByRole("radio", { name: "Best block" }));
  await page.keyboard.press("ArrowRight");
  await tabTo(field(page, "Add to their creatures"));
  await page.keyboard.type("gate s");
  await expect(page.getByRole("option", { name: "Gate Sentry" })).toBeVisible();
  await page.keyboard.press("Enter");
  await tabTo(button(page, /^Gate Sentry/));
  await page.keyboard.press("Space");
  await tabTo(field(page, "Tapped"));
  await page.keyboard.press("Space");
  await expect(button(page, /^Gate Sentry/)).toContainText("tapped");
  await expect(panel(page, "Best attack")).toContainText("Proved best");
});
