import { Database, Download, FolderOpen, Link, Redo2, RotateCcw, Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Fault } from "../engine/fault";
import { Button, FileButton, IconButton } from "../ui/button";
import { linkTo } from "./address";
import { DataDialog } from "./data-dialog";
import type { Game } from "./game";
import { takeFiles } from "./intake";
import { announce, complain } from "./notices";

async function share(game: Game): Promise<void> {
  try {
    await navigator.clipboard.writeText(linkTo(game));
    announce("Link copied");
  } catch {
    complain("The browser would not copy the link. The address bar has the same one.");
  }
}

/** What can be done with any game's work. */
export function Toolbar({ game }: { game: Game }): JSX.Element {
  const { store, data } = game;
  const [showsData, setShowsData] = useState(false);
  const save = (): Promise<void> => game.save().catch((it) => complain(String(Fault.of(it))));
  return (
    <>
      <div class="toolbar">
        <IconButton
          Icon={Undo2}
          label="Undo"
          disabled={!store.canUndo}
          onClick={() => store.undo()}
        />
        <IconButton
          Icon={Redo2}
          label="Redo"
          disabled={!store.canRedo}
          onClick={() => store.redo()}
        />
        <IconButton
          Icon={RotateCcw}
          label="Back to the example"
          disabled={store.isExample}
          onClick={() => store.reset()}
        />
        <span class="divider" />
        {data && <Button Icon={Database} label={data.title} onClick={() => setShowsData(true)} />}
        <FileButton Icon={FolderOpen} label="Open" onFiles={(files) => takeFiles(game, files)} />
        <Button Icon={Download} label="Save" onClick={save} />
        <Button Icon={Link} label="Copy link" onClick={() => share(game)} />
      </div>
      {data && showsData && <DataDialog data={data} onClose={() => setShowsData(false)} />}
    </>
  );
}
