-- Win rates by scenario, party and option. Party sizes are never pooled.

-- The games that count: played to their end from a set-up. A branch is no new evidence, so it
-- counts only if its parent does not, or if it changed an option.
CREATE OR REPLACE TEMP VIEW finished AS
SELECT game, ruleset, scenario, content, coalesce(bot, 'people') AS bot, options, result, cause,
    len(party) AS party_size, array_to_string(party, ', ') AS party, rounds
FROM games AS g
WHERE result IN ('won', 'lost', 'decided', 'drawn') AND NOT is_position
    AND NOT EXISTS (
        FROM games AS p
        WHERE p.game = g.parent AND p.options = g.options AND p.result <> 'abandoned'
    );

-- Players on one side win or lose together. Opponents have a row each.
CREATE OR REPLACE TEMP VIEW contenders AS
SELECT *, NULL::VARCHAR AS seat, result = 'won' AS won FROM finished WHERE result IN ('won', 'lost')
UNION ALL
SELECT finished.*, player, players.result = 'won'
FROM finished JOIN players USING (game) WHERE finished.result IN ('decided', 'drawn');

-- name: left_out
SELECT count(*) AS games FROM games ANTI JOIN finished USING (game);

-- name: scenarios
SELECT ruleset, scenario, content, bot, party_size, seat, avg(rounds) AS rounds,
    count(*) AS games, count(*) FILTER (won) AS wins
FROM contenders GROUP BY ALL ORDER BY ALL;

-- name: parties
SELECT ruleset, scenario, content, bot, party_size, party, seat,
    count(*) AS games, count(*) FILTER (won) AS wins
FROM contenders GROUP BY ALL ORDER BY ALL;

-- name: options
-- Only the options that were read in more than one way.
FROM (
    SELECT ruleset, scenario, content, bot, party_size, o.key AS option, o.value AS reading, seat,
        count(*) AS games, count(*) FILTER (won) AS wins
    FROM (SELECT *, unnest(map_entries(options)) AS o FROM contenders)
    GROUP BY ALL
)
QUALIFY count(DISTINCT reading) OVER (PARTITION BY ruleset, scenario, content, bot, option) > 1
ORDER BY ALL;

-- name: variants
-- For `sweep`: nothing that differs is pooled.
SELECT ruleset, scenario, content, bot, party_size, options, seat, avg(rounds) AS rounds,
    count(*) AS games, count(*) FILTER (won) AS wins
FROM contenders GROUP BY ALL ORDER BY ALL;

-- name: samples
-- One game of each kind, for its set-up.
SELECT ruleset, scenario, content, bot, arg_max(game, (party_size, game)) AS game,
    count(*) FILTER (result <> 'lost') AS not_lost
FROM finished GROUP BY ALL ORDER BY ALL;

-- name: causes
SELECT ruleset, scenario, content, bot, party_size, result, cause, count(*) AS games, avg(rounds) AS rounds
FROM finished WHERE result <> 'won'
GROUP BY ALL ORDER BY ruleset, scenario, content, bot, party_size, games DESC, cause;

-- name: goals
SELECT finished.ruleset, scenario, content, bot, party_size, goal,
    count(*) AS games, count(*) FILTER (reached) AS reached
FROM finished JOIN goals USING (game)
GROUP BY ALL ORDER BY ALL;
