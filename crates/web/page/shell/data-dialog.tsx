import { Database, FileUp, FolderUp, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Fault } from "../engine/fault";
import { droppedFiles } from "../state/files";
import { Button, FileButton } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { counted } from "../ui/format";
import { Problem } from "../ui/problem";
import type { DataFile } from "../worker/protocol";
import type { DataNeeds } from "./game";
import { adoptData } from "./intake";

function summary(files: DataFile[]): string {
  const megabytes = files.reduce((sum, file) => sum + file.content.size, 0) / 1e6;
  const names =
    files.length > 3 ? counted(files.length, "file") : files.map((it) => it.path).join(", ");
  return `${names} (${Math.max(megabytes, 0.1).toFixed(1)} MB)`;
}

/** Says where to get a game's data, and takes it. */
export function DataDialog({ data, onClose }: { data: DataNeeds; onClose(): void }): JSX.Element {
  const [isReading, setReading] = useState(false);
  const [fault, setFault] = useState<Fault>();
  const files = data.engine.files.value;

  const take = async (chosen: DataFile[] | Promise<DataFile[]>): Promise<void> => {
    setReading(true);
    setFault(undefined);
    try {
      await adoptData(data, await chosen);
    } catch (thrown) {
      setFault(Fault.of(thrown));
    }
    setReading(false);
  };
  const drop = (event: DragEvent): void => {
    event.preventDefault();
    event.stopPropagation();
    if (event.dataTransfer) take(droppedFiles(event.dataTransfer));
  };

  return (
    <Dialog title={data.title} onClose={onClose} onDrop={drop}>
      <div class="prose">{data.whereToGetIt}</div>
      <div class="drop-zone">
        <p>
          Drop files or a folder here. They stay in this browser, and are kept for your next visit.
        </p>
        <div class="row">
          <FileButton Icon={FileUp} label="Choose files" takes="files" onFiles={take} />
          <FileButton Icon={FolderUp} label="Choose a folder" takes="folder" onFiles={take} />
        </div>
        {isReading && <progress aria-label="Reading the files" />}
      </div>
      <Problem fault={fault} withPlace />
      <div class="row in-use">
        <Database />
        <p class="grow">In use: {files.length > 0 ? summary(files) : data.builtIn}</p>
        {files.length > 0 && <Button Icon={Trash2} label="Forget" onClick={() => take([])} />}
      </div>
    </Dialog>
  );
}
