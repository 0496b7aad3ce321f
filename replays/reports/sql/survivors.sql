-- What each of the players' figures did and suffered.

-- name: figures
-- Each game counts its whole history, so a step that two branches share counts in both.
WITH own AS (
    SELECT game_steps.game, deeds.* EXCLUDE (game)
    FROM game_steps JOIN deeds USING (hash) WHERE live
),
present AS (
    SELECT game, ruleset, name FROM figures WHERE NOT enemy
    UNION SELECT game, ruleset, target FROM own WHERE kind = 'death' AND target IS NOT NULL
),
did AS (
    SELECT game, who AS name,
        count(*) FILTER (kind = 'attack') AS attacks,
        sum(amount) FILTER (kind = 'kill') AS kills,
        sum(amount) FILTER (kind = 'experience') AS experience,
        sum(amount) FILTER (kind = 'objective') AS objectives
    FROM own GROUP BY ALL
),
suffered AS (
    SELECT game, target AS name,
        sum(amount) FILTER (kind = 'wound') AS wounds,
        bool_or(kind = 'death') AS died
    FROM own GROUP BY ALL
)
SELECT name AS figure, ruleset, nullif(len(party), 0) AS party_size, count(*) AS games,
    avg(coalesce(attacks, 0)) AS attacks,
    avg(coalesce(kills, 0)) AS kills,
    avg(coalesce(experience, 0)) AS experience,
    avg(coalesce(objectives, 0)) AS objectives,
    avg(coalesce(wounds, 0)) AS wounds_taken,
    count(*) FILTER (died) AS deaths
FROM present JOIN (SELECT game, party FROM games) USING (game)
    LEFT JOIN did USING (game, name) LEFT JOIN suffered USING (game, name)
GROUP BY ALL
ORDER BY kills DESC, experience DESC, figure, ruleset, party_size;
