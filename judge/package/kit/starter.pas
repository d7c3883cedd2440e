// A solution to start from. The spy always moves in the top unpainted row.
// If that row has at least 2^b cells, the next b bits of the message choose the column.

program Starter;

// For Free Pascal, as at the judge: strings of any length, and `result` is a function's value.
// PascalABC.NET has that anyway, and takes the next line for a comment.
(*$mode delphi*)

var
  run, n, m: longint;
  k: uint64;
  // The length of each row, from the bottom, and how many rows are not empty.
  widths: array[1..64] of longint;
  rows: longint;

procedure NewGame;
var
  row: longint;
begin
  for row := 1 to n do widths[row] := n;
  rows := n;
end;

function BitsCarried: longint;
var
  count: longint;
begin
  count := 0;
  while 2 shl count <= widths[rows] do inc(count);
  BitsCarried := count;
end;

procedure Paint(x, y: longint);
var
  row: longint;
begin
  for row := y to rows do
    if widths[row] >= x then widths[row] := x - 1;
  if x = 1 then rows := y - 1;
end;

procedure Send;
var
  secret: string;
  sent, game, turn, bit, x, y: longint;
begin
  readln(secret);
  sent := 0;
  game := 0;
  while sent < m do
  begin
    NewGame;
    turn := game;
    while rows > 0 do
    begin
      if turn mod 2 = 0 then
      begin
        x := 1;
        for bit := BitsCarried - 1 downto 0 do
        begin
          inc(sent);
          if (sent <= m) and (secret[sent] = '1') then inc(x, 1 shl bit);
        end;
        y := rows;
        writeln(x, ' ', y);
        flush(output); // Unflushed, the bot never sees it.
      end
      else
        readln(x, y);
      Paint(x, y);
      inc(turn);
    end;
    inc(game);
  end;
  writeln(0);
  flush(output);
end;

procedure Receive;
var
  secret: string;
  games, game, turn, bit, x, y: longint;
begin
  readln(games);
  secret := '';
  for game := 0 to games - 1 do
  begin
    NewGame;
    turn := game;
    while rows > 0 do
    begin
      readln(x, y);
      if turn mod 2 = 0 then
        for bit := BitsCarried - 1 downto 0 do
          secret := secret + chr(ord('0') + ((x - 1) shr bit) mod 2);
      Paint(x, y);
      inc(turn);
    end;
  end;
  writeln(copy(secret, 1, m));
  flush(output);
end;

begin
  readln(run);
  readln(n, k, m);
  if run = 1 then Send else Receive;
end.
