{turn_%side {if linked "car" {anm "turn_%side"}}}
