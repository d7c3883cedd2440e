// A solution to start from. The spy always moves in the top unpainted row.
// If that row has at least 2^b cells, the next b bits of the message choose the column.

using System;
using System.Text;

public static class Starter
{
    // The length of each row, from the bottom, and how many rows are not empty.
    static int[] widths = new int[0];
    static int rows;

    static void NewGame(int n)
    {
        widths = new int[n];
        for (int row = 0; row < n; row++) widths[row] = n;
        rows = n;
    }

    static int BitsCarried()
    {
        int count = 0;
        while (2 << count <= widths[rows - 1]) count++;
        return count;
    }

    static void Paint(int x, int y)
    {
        for (int row = y - 1; row < rows; row++) widths[row] = Math.Min(widths[row], x - 1);
        if (x == 1) rows = y - 1;
    }

    static string[] ReadWords()
    {
        return Console.ReadLine().Trim().Split(' ');
    }

    static void PrintLine(string line)
    {
        Console.Out.Write(line + "\n");
        Console.Out.Flush(); // Unflushed, the bot never sees it.
    }

    static void Send(int n)
    {
        string message = ReadWords()[0];
        int sent = 0;
        for (int game = 0; sent < message.Length; game++)
        {
            NewGame(n);
            for (int turn = game; rows > 0; turn++)
            {
                if (turn % 2 == 0)
                {
                    int x = 1;
                    for (int bit = BitsCarried() - 1; bit >= 0; bit--, sent++)
                    {
                        if (sent < message.Length && message[sent] == '1') x += 1 << bit;
                    }
                    PrintLine(x + " " + rows);
                    Paint(x, rows);
                }
                else
                {
                    string[] move = ReadWords();
                    Paint(int.Parse(move[0]), int.Parse(move[1]));
                }
            }
        }
        PrintLine("0");
    }

    static void Receive(int n, int m)
    {
        int games = int.Parse(ReadWords()[0]);
        var message = new StringBuilder();
        for (int game = 0; game < games; game++)
        {
            NewGame(n);
            for (int turn = game; rows > 0; turn++)
            {
                string[] move = ReadWords();
                int x = int.Parse(move[0]);
                if (turn % 2 == 0)
                {
                    for (int bit = BitsCarried() - 1; bit >= 0; bit--)
                    {
                        message.Append(((x - 1) >> bit) % 2);
                    }
                }
                Paint(x, int.Parse(move[1]));
            }
        }
        PrintLine(message.ToString(0, m));
    }

    public static void Main()
    {
        int run = int.Parse(ReadWords()[0]);
        string[] numbers = ReadWords();
        int n = int.Parse(numbers[0]);
        if (run == 1) Send(n);
        else Receive(n, int.Parse(numbers[2]));
    }
}
