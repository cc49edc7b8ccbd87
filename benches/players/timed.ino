// The mean and the most cycles of a reply, over random games, by a timer that counts 64 at a time.
#include "player.h"

ttt_game game;

void setup() {
  unsigned long total = 0, most = 0, replies = 0;
  TCCR1A = 0;
  TCCR1B = _BV(CS11) | _BV(CS10);
  for (int played = 0; played < 200; played++) {
    ttt_begin(&game, played % 2);
    while (ttt_result(&game) == TTT_PLAYING) {
      unsigned cell = random(TTT_CELLS) + 1;
      if (!ttt_is_legal(&game, cell)) continue;
      TCNT1 = 0;
      ttt_reply(&game, cell);
      unsigned long cycles = 64ul * TCNT1;
      total += cycles;
      most = max(most, cycles);
      replies++;
    }
  }
  Serial.begin(9600);
  Serial.print(total / replies);
  Serial.print(F(" on average, at most "));
  Serial.println(most);
  Serial.println('?');
}

void loop() {}
