"""The sentences of all the shared events, and how much each matters in a story."""

from deadreckon.core.games.zombicide.sentences import board, survivors, zombies
from deadreckon.core.sentences import DETAIL, FATE, RESULT, ROUTINE, Sentences
from deadreckon.events import zombicide as ev

SENTENCES = Sentences(board.SENTENCES, survivors.SENTENCES, zombies.SENTENCES)
SENTENCES.weigh(ROUTINE, ev.TurnBegan, ev.TurnEnded, ev.TurnSet, ev.ActionSpent, ev.RoundCleared)
SENTENCES.weigh(DETAIL, ev.PhaseBegan, ev.FirstPlayerChosen, ev.ZombiesActivated, ev.NoiseMade)
SENTENCES.weigh(DETAIL, ev.AttackDeclared, ev.ZombiesAttacked, ev.SpawnSkipped, ev.WeaponEmptied)
SENTENCES.weigh(RESULT, ev.SurvivorMoved, ev.SurvivorWounded, ev.SurvivorHealed, ev.WoundsAvoided)
SENTENCES.weigh(RESULT, ev.ZombiesKilled, ev.HitsLost, ev.ZombiesSpawned, ev.NecromancerEscaped)
SENTENCES.weigh(RESULT, ev.ZombiesMoved, ev.ZombiesStayed, ev.DoorOpened, ev.DoorResisted)
SENTENCES.weigh(RESULT, ev.ObjectiveTaken, ev.SurvivorLeft, ev.GoalMet)
SENTENCES.weigh(FATE, ev.SurvivorDied)
