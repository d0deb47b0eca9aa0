// A path round a wall. `Pathfinder` needs nothing that Unity lacks.
using System;
using System.Runtime.InteropServices;

public sealed class Pathfinder : IDisposable
{
    public struct Cell
    {
        public int X, Y;
        public Cell(int x, int y) { X = x; Y = y; }
    }

    [StructLayout(LayoutKind.Sequential)]
    struct Options
    {
        public string Cells, Diagonals, Pay;
        public double DiagonalCost, TurnCost;
        public uint Size;
        public IntPtr Portals;
        public UIntPtr PortalCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct Path
    {
        public UIntPtr Length;
        public double Cost;
        public int Outcome;
    }

    [DllImport("bungalow")] static extern IntPtr bungalow_last_error();
    [DllImport("bungalow")] static extern int bungalow_new(float[] costs, int width, int height, ref Options options, out ulong finder);
    [DllImport("bungalow")] static extern int bungalow_free(ulong finder);
    [DllImport("bungalow")] static extern int bungalow_set_cost(ulong finder, Cell cell, float cost);
    [DllImport("bungalow")] static extern int bungalow_find(ulong finder, Cell start, ref Cell goals, UIntPtr goalCount,
        uint flags, [Out] Cell[] cells, UIntPtr capacity, out Path path);

    readonly ulong finder;
    readonly Cell[] cells;

    public Pathfinder(float[] costs, int width, string diagonals = "strict")
    {
        if (costs.Length % width != 0) throw new ArgumentException("the costs are no whole rows");
        var options = new Options { Diagonals = diagonals };
        Check(bungalow_new(costs, width, costs.Length / width, ref options, out finder));
        cells = new Cell[costs.Length];
    }

    public void SetCost(Cell cell, float cost) => Check(bungalow_set_cost(finder, cell, cost));

    /// The cells of a cheapest path, which last until the next is found.
    public ArraySegment<Cell> Find(Cell start, Cell goal, out double cost)
    {
        Path path;
        Check(bungalow_find(finder, start, ref goal, (UIntPtr)1, 0, cells, (UIntPtr)cells.Length, out path));
        cost = path.Cost;
        return new ArraySegment<Cell>(cells, 0, (int)path.Length);
    }

    public void Dispose() => bungalow_free(finder);

    static void Check(int status)
    {
        if (status != 0) throw new ArgumentException(Marshal.PtrToStringAnsi(bungalow_last_error()));
    }
}

static class Example
{
    static void Main()
    {
        var costs = new float[] { 1, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1 };
        using (var finder = new Pathfinder(costs, 4, "none"))
        {
            finder.SetCost(new Pathfinder.Cell(1, 1), 0);
            double cost;
            foreach (var cell in finder.Find(new Pathfinder.Cell(0, 0), new Pathfinder.Cell(2, 0), out cost))
                Console.Write($"{cell.X},{cell.Y} ");
            Console.WriteLine($"costs {cost}");
        }
    }
}
