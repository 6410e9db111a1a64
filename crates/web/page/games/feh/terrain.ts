import {
  Box,
  BrickWall,
  type LucideIcon,
  Mountain,
  ShieldHalf,
  TreePine,
  Waves,
} from "lucide-preact";

export interface Terrain {
  name: string;
  look: "plain" | "forest" | "trench" | "peak" | "wall" | "block";
  icons: LucideIcon[];
}

/** By the character that a board file has for it. */
export const TERRAINS: Record<string, Terrain> = {
  ".": { name: "plain", look: "plain", icons: [] },
  F: { name: "forest", look: "forest", icons: [TreePine] },
  "=": { name: "trench", look: "trench", icons: [Waves] },
  "^": { name: "fliers only", look: "peak", icons: [Mountain] },
  "#": { name: "wall", look: "wall", icons: [BrickWall] },
  "1": { name: "block, 1 hit", look: "block", icons: [Box] },
  "2": { name: "block, 2 hits", look: "block", icons: [Box, Box] },
  D: { name: "defensive plain", look: "plain", icons: [ShieldHalf] },
  G: { name: "defensive forest", look: "forest", icons: [TreePine, ShieldHalf] },
  E: { name: "defensive trench", look: "trench", icons: [Waves, ShieldHalf] },
};
