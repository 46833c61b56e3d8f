(** * A continuous example

    The uniform distribution on the unit square is a probability measure with no
    atom. With the two coordinates as features, and a label that says which is
    larger, it meets every hypothesis of the linear margin bound. So the bounds
    for measures are not vacuous, and reach beyond laws of finite support. *)

From mathcomp Require Import all_ssreflect ssralg ssrnum interval.
From mathcomp Require Import boolp classical_sets reals ereal Rstruct.
From mathcomp Require Import measure lebesgue_measure lebesgue_integral.
From Symbounds Require Export MeasureLinear.
Set Bullet Behavior "Strict Subproofs".

Notation plane := [the measurableType _ of (line * line)%type].

Lemma measurable_position : measurable_real (fun u : line => u).
Proof.
  exact: (@measurable_fun_id _ [the measurableType _ of Real.sort reals]).
Qed.

Lemma lebesgue_length (a b : R) : a <= b ->
  lebesgue_measure ((fun u => a <= u <= b) : set line) = (b - a : reals)%:E.
Proof.
  move=> ordered.
  have -> : (fun u : line => a <= u <= b) = `[a : reals, b]%classic.
  { apply/predeqP => u. rewrite /= in_itv /=.
    by split=> [[/RleP -> /RleP ->] | /andP [/RleP ? /RleP ?]]. }
  rewrite lebesgue_of_interval.
  case: RltP => // empty. congr EFin. change (0 = b - a). lra.
Qed.

Lemma event_interval (a b : R) : measurable_event (fun u : line => a <= u <= b).
Proof.
  apply: event_and; apply: event_le;
    (exact: measurable_const || exact: measurable_position).
Qed.

Definition uniform : probability line.
Proof.
  exists [the measure _ _ of mrestr
    [the measure _ _ of @lebesgue_measure reals] (event_interval 0 1)].
  rewrite /= /mrestr setTI /= lebesgue_length; last lra.
  congr EFin. exact: Rminus_0_r.
Defined.

Theorem uniform_interval a b : 0 <= a -> a <= b -> b <= 1 ->
  prob uniform (fun u => a <= u <= b) = b - a.
Proof.
  move=> ? ? ?. rewrite /prob /= /mrestr setIidl /= ?lebesgue_length //.
  move=> u. lra.
Qed.

Theorem uniform_atomless (c : R) : prob uniform (fun u => u = c) = 0.
Proof.
  rewrite /prob /= /mrestr. have [inside | outside] := classic (0 <= c <= 1).
  - rewrite setIidl /= ?(lebesgue_measure_set1 (c : reals)) //. by move=> u ->.
  - rewrite (_ : (_ `&` _)%classic = set0) ?measure0 //.
    apply/predeqP => u. by split=> // [[->]].
Qed.

Definition uniform_square : probability plane := pair_measure uniform uniform.

Lemma uniform_square_rectangle (A B : line -> Prop) :
  measurable_event A -> measurable_event B ->
  prob uniform_square (fun z => A (fst z) /\ B (snd z))
  = prob uniform A * prob uniform B.
Proof.
  move=> event_A event_B.
  transitivity (fine (uniform A * uniform B)%E).
  - congr fine. exact: product_of_rectangle.
  - by rewrite !prob_finite.
Qed.

Theorem uniform_square_atomless (a b : R) :
  prob uniform_square (fun z => fst z = a /\ snd z = b) = 0.
Proof.
  have single c : measurable_event (fun u : line => u = c).
  { apply: event_ext (event_interval c c) => u.
    by split=> [-> | []]; [lra | move=> *; exact: Rle_antisym]. }
  rewrite (uniform_square_rectangle _ _ (single a) (single b)) uniform_atomless.
  exact: Rmult_0_l.
Qed.

Definition coordinate (z : plane) (k : nat) : R :=
  if k is O then fst z else snd z.
Definition above_diagonal (z : plane) : R := sign_of (snd z - fst z).

Theorem uniform_square_linear_margin Lambda m rho delta :
  1 <= INR m -> 0 < delta -> delta < 1 -> 0 < rho -> 0 <= Lambda ->
  probably (power uniform_square m) delta (fun s =>
    forall w, sqrt (dot 2 w w) <= Lambda ->
    let margin z := above_diagonal z * dot 2 w (coordinate z) in
    prob uniform_square (fun z => margin z <= 0)
    <= mean (fun z => ramp rho (margin z)) s
       + 2 * sqrt 2 * Lambda / (rho * sqrt (INR m))
       + sqrt (ln (1 / delta) / (2 * INR m))).
Proof.
  have first : measurable_real (fun z : plane => fst z).
  { apply: (measurable_comp _ _ measurable_position).
    exact/measurable_fst/measurable_id. }
  have second : measurable_real (fun z : plane => snd z).
  { apply: (measurable_comp _ _ measurable_position).
    exact/measurable_snd/measurable_id. }
  move=> size positive small wide nonneg.
  apply: (euclidean_linear_margin uniform_square 2 coordinate above_diagonal
            (sqrt 2) Lambda m _ _ _ _ rho delta size positive small wide
            (sqrt_pos 2) nonneg).
  - by case=> [| k] _; [exact: first | exact: second].
  - exact/measurable_sign_of/measurable_add/measurable_opp.
  - move=> z. exact: sign_of_values.
  - exists (fun z : plane => 0 <= fst z <= 1 /\ 0 <= snd z <= 1).
    split; [| split].
    + exact: measurableM (event_interval 0 1) (event_interval 0 1).
    + rewrite (uniform_square_rectangle _ _ (event_interval 0 1)
                 (event_interval 0 1)) uniform_interval; lra.
    + move=> [u v] /= inside. apply: sqrt_le_1_alt. rewrite /dot /=. nra.
Qed.
