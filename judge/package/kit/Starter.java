// A solution to start from. The spy always moves in the top unpainted row.
// If that row has at least 2^b cells, the next b bits of the message choose the column.

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Arrays;

public class Starter {
    static final BufferedReader input = new BufferedReader(new InputStreamReader(System.in));

    // The length of each row, from the bottom, and how many rows are not empty.
    static int[] widths;
    static int rows;

    static void newGame(int n) {
        widths = new int[n];
        Arrays.fill(widths, n);
        rows = n;
    }

    static int bitsCarried() {
        int count = 0;
        while (2 << count <= widths[rows - 1]) count++;
        return count;
    }

    static void paint(int x, int y) {
        for (int row = y - 1; row < rows; row++) widths[row] = Math.min(widths[row], x - 1);
        if (x == 1) rows = y - 1;
    }

    static String[] readWords() throws IOException {
        return input.readLine().trim().split(" ");
    }

    static void printLine(String line) {
        System.out.println(line);
        System.out.flush(); // Unflushed, the bot never sees it.
    }

    static void send(int n) throws IOException {
        String message = readWords()[0];
        int sent = 0;
        for (int game = 0; sent < message.length(); game++) {
            newGame(n);
            for (int turn = game; rows > 0; turn++) {
                if (turn % 2 == 0) {
                    int x = 1;
                    for (int bit = bitsCarried() - 1; bit >= 0; bit--, sent++) {
                        if (sent < message.length() && message.charAt(sent) == '1') x += 1 << bit;
                    }
                    printLine(x + " " + rows);
                    paint(x, rows);
                } else {
                    String[] move = readWords();
                    paint(Integer.parseInt(move[0]), Integer.parseInt(move[1]));
                }
            }
        }
        printLine("0");
    }

    static void receive(int n, int m) throws IOException {
        int games = Integer.parseInt(readWords()[0]);
        StringBuilder message = new StringBuilder();
        for (int game = 0; game < games; game++) {
            newGame(n);
            for (int turn = game; rows > 0; turn++) {
                String[] move = readWords();
                int x = Integer.parseInt(move[0]);
                if (turn % 2 == 0) {
                    for (int bit = bitsCarried() - 1; bit >= 0; bit--) {
                        message.append(((x - 1) >> bit) % 2);
                    }
                }
                paint(x, Integer.parseInt(move[1]));
            }
        }
        printLine(message.substring(0, m));
    }

    public static void main(String[] args) throws IOException {
        int run = Integer.parseInt(readWords()[0]);
        String[] numbers = readWords();
        int n = Integer.parseInt(numbers[0]);
        if (run == 1) {
            send(n);
        } else {
            receive(n, Integer.parseInt(numbers[2]));
        }
    }
}
