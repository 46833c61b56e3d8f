(** * Union bounds, and excess risk

    A law need not be countably additive, so no union bound here is infinite.
    Where a rule ranges over infinitely many statements, those with a small
    enough share of [delta] hold on every sample, because their bound is then
    trivial, and finitely many remain. *)

From Symbounds Require Export RulesSteps.
From Symbounds Require Import BinomialSums UnionBound FiniteClass MarginUniform.
From Symbounds Require Import McDiarmid.

(** ** Shares of delta *)

Definition shares (w : R -> R) (count : R) :=
  forall n, INR n <= count -> sum_below n (fun k => w (INR k + 1)) <= 1.

Lemma equal_shares count : 0 < count -> shares (fun _ => / count) count.
Proof. intros ? n ?. rewrite sum_below_const. apply div_le_iff; lra. Qed.

(** [rest x] is what the first [x] shares leave over. *)
Lemma telescoping_shares w (rest : R -> R) count :
  rest 0 <= 1 ->
  (forall x, 0 <= x -> 0 <= rest x /\ w (x + 1) <= rest x - rest (x + 1)) ->
  shares w count.
Proof.
  intros start step n _. pose proof (step _ (pos_INR n)) as [? _].
  enough (sum_below n (fun k => w (INR k + 1)) <= rest 0 - rest (INR n)) by lra.
  clear - step. induction n as [| n]; [cbn; lra |].
  pose proof (step _ (pos_INR n)). rewrite S_INR. cbn [sum_below]. lra.
Qed.

Lemma consecutive_shares count : shares (fun j => 1 / (j * (j + 1))) count.
Proof.
  apply telescoping_shares with (fun x => 1 / (x + 1)); [lra |].
  split; [side_condition | apply Req_le; field; lra].
Qed.

Lemma halving_shares count : shares (fun j => Rpower 2 (- j)) count.
Proof.
  apply telescoping_shares with (fun x => Rpower 2 (- x)).
  - rewrite Ropp_0, Rpower_O; lra.
  - split; [side_condition |]. rewrite !Rpower_Ropp, Rpower_plus, Rpower_1
      by lra.
    apply Req_le. field. side_condition.
Qed.

Lemma square_shares count : shares (fun j => 1 / (2 * j ^ 2)) count.
Proof.
  apply telescoping_shares with (fun x => 1 / (2 * x + 1)); [lra |].
  split; side_condition.
Qed.

Section Unions.
Context {X : Type} (P : law X).

Lemma union_of_copies w count delta (A : nat -> X -> Prop) :
  shares w count -> 0 <= delta -> 0 <= count ->
  (forall j, 1 <= INR j -> INR j <= count ->
     with_confidence P (w (INR j) * delta) (A j)) ->
  with_confidence P delta (fun s => forall j, 1 <= INR j -> INR j <= count ->
    A j s).
Proof.
  intros total ? ? each.
  assert (first : forall n, INR n <= count ->
    with_confidence P (sum_below n (fun k => w (INR k + 1)) * delta)
      (fun s => forall j, (1 <= j <= n)%nat -> A j s)).
  { induction n as [| n smaller]; intros within.
    - apply with_confidence_sure; [cbn; lra | lia].
    - pose proof (pos_INR n). specialize (each (S n)). rewrite S_INR in *.
      eapply confidence_step;
        [apply with_confidence_and; [apply each | apply smaller]; lra | cbn;
          lra |].
      intros s [newest older] j ?.
      destruct (Nat.eq_dec j (S n)) as [-> |]; [easy | apply older; lia]. }
  assert (last : INR (whole (floor count)) = floor count).
  { apply INR_whole; [integer | now apply floor_nonnegative]. }
  assert (within : INR (whole (floor count)) <= count)
    by (rewrite last; apply floor_range).
  apply (confidence_step _ _ _ _ _ (first _ within));
    [specialize (total _ within); nra |].
  intros s all j ? ?%le_floor. apply all. split; apply INR_le; [easy | lra].
Qed.

Lemma union_over_members {Z I} (F : I -> Z -> R) N delta (A : I -> X -> Prop) :
  size_at_most F N -> inhabited I -> 0 < N ->
  (forall i k s, F i = F k -> A i s -> A k s) ->
  (forall i, with_confidence P (delta / N) (A i)) ->
  with_confidence P delta (fun s => forall i, A i s).
Proof.
  intros few [some] ? same each.
  pose proof (confidence_level _ _ _ (each some)) as level.
  apply le_div_iff in level; [| easy].
  eapply with_confidence_mono.
  - apply (with_confidence_members P F N delta (fun g s => forall k, F k = g ->
      A k s));
      [easy | easy | lra |].
    intros i. apply (with_confidence_mono _ _ _ _ (each i)). eauto.
  - intros s all i. now apply (all i).
Qed.

Lemma union_over_weights {I} (p : I -> R) delta level (A : I -> X -> Prop) :
  weights p -> 0 < delta -> 0 < level ->
  (forall i, with_confidence P (p i * delta) (A i)) ->
  (forall i s, p i * delta < level -> A i s) ->
  with_confidence P delta (fun s => forall i, A i s).
Proof.
  intros [_ total] ? ? each sure.
  apply (with_confidence_weighted P (fun i => p i * delta) A delta level);
    try easy.
  intros l distinct. specialize (total l distinct).
  replace (list_total _ l) with (List.fold_right (fun i sum =>
    p i + sum) 0 l * delta);
    [nra |].
  clear. induction l; cbn; [ring |]. rewrite Rmult_plus_distr_r. now f_equal.
Qed.

(** The [k]th point of the grid has the share [1 / (2 k ^ 2)]. *)
Lemma union_over_grid top delta level (A : R -> R -> X -> Prop) :
  (forall rho share, 0 < rho -> 0 < share -> share < 1 ->
     with_confidence P share (A rho share)) ->
  0 < delta < 1 -> 0 < level ->
  (forall rho share s, 0 < rho -> 0 < share -> share < 1 -> share < level ->
    A rho share s) ->
  with_confidence P delta (fun s => forall rho, 0 < rho -> rho <= top ->
    exists rho' share, A rho' share s /\
      let position := ln (2 * top / rho) / ln 2 in
      0 < ln (2 * top / rho) /\ rho / 2 <= rho' <= rho /\
      0 < delta / (2 * position ^ 2) <= share /\ share < 1).
Proof.
  intros each ? ? sure. destruct (Rlt_dec 0 top).
  2: { apply with_confidence_sure; intros; lra. }
  destruct (INR_unbounded (1 / level)) as [n large%div_lt_iff]; [| easy].
  pose (share k := delta / (2 * INR (S k) ^ 2)).
  assert (range : forall k, 0 < share k < delta)
    by (intro; now apply grid_level).
  eapply with_confidence_mono.
  { apply (with_confidence_grid P delta (fun k => A (grid top k) (share k)) n);
      [lra |].
    intros k. specialize (range k). apply each; [now apply grid_positive | |];
      fold (share k); lra. }
  intros s near rho ? ?. destruct (grid_brackets top rho) as [k between];
    [easy |].
  pose proof (one_le_INR_S k). specialize (range k).
  assert (0 < ln 2) by side_condition.
  assert (position : INR (S k) <= ln (2 * top / rho) / ln 2).
  { apply le_div_iff; [easy |]. rewrite <- ln_pow by lra.
    apply ln_le; [side_condition |]. apply le_div_iff; [easy |].
    rewrite Rmult_comm. apply le_div_iff; [side_condition |].
    unfold grid in between. lra. }
  exists (grid top k), (share k). split.
  - destruct (le_lt_dec k n) as [| far%lt_INR]; [now apply near |].
    apply sure; try lra. apply div_lt_iff; [nra |]. rewrite S_INR.
    pose proof (pos_INR n). nra.
  - assert (0 < ln (2 * top / rho)) by (apply le_div_iff in position; nra).
    cbv zeta. set (p := _ / ln 2) in *.
    repeat split; try lra; [apply Rdiv_lt_0_compat; nra |].
    apply Rmult_le_compat_l; [lra |]. apply Rinv_le_contravar; nra.
Qed.
End Unions.

Ltac over_members F :=
  eapply (union_over_members _ F);
  [eassumption | easy | comparison | now intros ? ? ? <- |].

Ltac over_weights p level :=
  apply (union_over_weights _ p _ level); [easy | comparison .. | |].

Ltac over_grid top level each :=
  eapply with_confidence_mono;
  [ apply (union_over_grid _ top _ level _ each);
    [split; comparison | comparison |] |];
  clear each.

Ltac member_in_range F i :=
  lazymatch goal with
  | range : class_in_range F _ _ |- _ => pose proof (range i)
  end.

Ltac larger_margin :=
  first [ apply emp_margin_loss_mono; lra
        | apply mean_mono; intro; apply indicator_mono; lra ].

(** ** Bounds that are trivial *)

Lemma deviation_beyond_one m share : 1 <= INR m -> 0 < share ->
  share < exp (- (2 * INR m)) -> 1 <= sqrt (ln (1 / share) / (2 * INR m)).
Proof.
  intros ? ? small%ln_increasing; [| easy]. rewrite ln_exp in small.
  apply root_at_least_one, le_div_iff; [lra |]. rewrite ln_div, ln_1; lra.
Qed.

Ltac note_signs x :=
  lazymatch x with
  | ?a + ?b => note_signs a; note_signs b
  | _ => try assert (0 <= x) by side_condition
  end.

(** A claim holds surely, because the terms that hold the [share] exceed the
    [width] of the range, and the others make up the rest. *)
Ltac trivially m share width moving rest :=
  assert (1 <= sqrt (ln (1 / share) / (2 * INR m)))
    by (apply deviation_beyond_one; comparison);
  let large := fresh in
  assert (large : width * 1 <= moving);
  [ apply Rle_trans with (width * sqrt (ln (1 / share) / (2 * INR m)));
    [apply Rmult_le_compat_l; [side_condition | assumption] | read_wholes;
      at_most]
  | note_signs rest;
    lazymatch goal with |- _ <= ?bound =>
      assert (bound = rest + moving) by equal end;
    split_cases; lra ].

(** ** Excess risk *)

Section Excess.
Context {I : Type} (truth estimate : I -> R) (i : I).
Hypothesis minimiser : forall k, estimate i <= estimate k.

Lemma excess_twice bound :
  (forall k, Rabs (truth k - estimate k) <= bound) -> truth i - inf truth
    <= 2 * bound.
Proof.
  intros close. enough (truth i - 2 * bound <= inf truth) by lra.
  apply le_inf; [easy |]. intros k. specialize (minimiser k).
  generalize (close i) (close k). rewrite !Rabs_le_iff. lra.
Qed.

Lemma excess_direct bound slack :
  (forall k, truth k - estimate k <= bound) -> inf estimate
    <= inf truth + slack ->
  truth i - inf truth <= bound + slack.
Proof.
  intros close ?. specialize (close i).
  pose proof (le_inf estimate _ (inhabits i) minimiser). lra.
Qed.
End Excess.

(** Adds Hoeffding's inequality for the best member, under the name [best]. *)
Ltac best_member hoeffding best :=
  note hoeffding assumed;
  lazymatch goal with last : _ |- _ => rename last into best end.
