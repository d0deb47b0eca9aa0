declare module "l1-path-finder" {
  export default function createPlanner(walls: import("ndarray").NdArray<number[]>): {
    search(x: number, y: number, goalX: number, goalY: number, corners: number[]): number;
  };
}
