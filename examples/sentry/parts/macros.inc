; One of two animations, with equal chances.
(define "either"
	{random_select {weight 1 %0} {weight 1 %1}}
)

; An animation for each class of weapon.
(define "by_weapon"
	{if human_stuff holding "rifle" "smg" {anm "%clip_long" %speed}}
	{if human_stuff holding "pistol" {anm "%clip_short" %speed}}
)
