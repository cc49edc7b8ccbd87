// A game in the serial monitor, at 9600 baud, against the player in player.h.
#include "player.h"

ttt_game game;
bool computerFirst = false;

void show() {
  for (unsigned cell = 1; cell <= TTT_CELLS; cell++) {
    Serial.print(ttt_mark(&game, cell) ? ttt_mark(&game, cell) : '.');
    if (cell % TTT_WIDTH == 0) Serial.println();
  }
}

void setup() {
  Serial.begin(9600);
}

void loop() {
  ttt_begin(&game, computerFirst);
  while (ttt_result(&game) == TTT_PLAYING) {
    show();
    Serial.print(F("Your cell, from 1 to "));
    Serial.print(TTT_CELLS);
    Serial.println('?');
    for (int next = -1; !isDigit(next); next = Serial.peek()) {
      if (next >= 0) Serial.read();
    }
    unsigned cell = Serial.parseInt();
    if (!ttt_is_legal(&game, cell)) Serial.println(F("That is not a free cell."));
    ttt_reply(&game, cell);
  }
  show();
  int result = ttt_result(&game);
  Serial.println(result == TTT_WIN ? F("I win.") : result == TTT_DRAW ? F("A draw.") : F("You win!"));
  computerFirst = !computerFirst;
}
