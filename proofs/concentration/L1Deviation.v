(** * The L1 distance between frequencies and probabilities

    The differences sum to 0, so the distance is twice the excess frequency of
    the outcomes that came too often. Hoeffding's inequality bounds the excess
    of each set of outcomes. The empty set and the full one have none, which
    leaves [2^N - 2] sets. The union is taken one outcome at a time. *)

From Symbounds Require Export UnboundedMeans Hoeffding.

Section Outcomes.
Context {Z : Type} (D : law Z) (Y : Z -> nat) (m N : nat).

Let excess (B : nat -> Prop) (s : sample Z m) :=
  frequency (fun z => B (Y z)) s - Pr D (fun z => B (Y z)).

Let excess_add (B C E : nat -> Prop) s :
  (forall k, E k <-> B k \/ C k) -> (forall k, B k -> ~ C k) ->
  excess E s = excess B s + excess C s.
Proof.
  intros union disjoint.
  assert (parts : forall z,
    indicator (E (Y z)) = indicator (B (Y z)) + indicator (C (Y z))).
  { intros z. specialize (union (Y z)). specialize (disjoint (Y z)).
    unfold indicator. repeat destruct decide; (lra || tauto). }
  unfold excess, frequency, mean, Pr.
  rewrite (expect_ext _ _ _ parts), (total_ext _ _ _ (fun z _ => parts z)).
  rewrite expect_add, total_add by boundedness. lra.
Qed.

Let no_excess (B : nat -> Prop) s : 1 <= INR m ->
  (forall z, ~ B (Y z)) \/ (forall z, B (Y z)) -> excess B s = 0.
Proof.
  intros size trivial.
  assert (exists c, (fun z => indicator (B (Y z))) = fun _ => c) as [c same].
  { destruct trivial; [exists 0 | exists 1]; extensionality z;
      auto using indicator_true, indicator_false. }
  unfold excess, frequency, Pr. rewrite same, mean_const, expect_const; lra.
Qed.

Let surplus n s := sum_below n (fun k => Rmax 0 (excess (fun j => j = k) s)).

Let distance_surplus s : outcomes_below Y N -> 1 <= INR m ->
  l1_distance D Y N s = 2 * surplus N s.
Proof.
  intros outcomes size.
  enough (parts : forall n,
    l1_distance D Y n s = 2 * surplus n s - excess (fun j => (j < n)%nat) s).
  { rewrite parts, no_excess by auto. lra. }
  unfold l1_distance, surplus. induction n as [| n IH]; cbn [sum_below].
  { rewrite no_excess; [lra | easy | left; lia]. }
  rewrite (excess_add (fun j => (j < n)%nat) (fun j => j = n)
             (fun j => (j < S n)%nat)), IH by lia.
  change (frequency _ s - _) with (excess (fun j => j = n) s).
  unfold Rmax at 2. destruct Rle_dec; split_Rabs; lra.
Qed.

(** [B] holds the outcomes from [n] on that are already chosen. *)
Let Pr_surplus_le epsilon n : outcomes_below Y N -> 1 <= INR m ->
  (0 < N)%nat -> 0 < epsilon ->
  forall B : nat -> Prop, (forall k, B k -> (n <= k)%nat) ->
  Pr (iid D m) (fun s => excess B s + surplus n s >= epsilon)
  <= (2 ^ n - indicator (forall k, ~ B k)
      - indicator (forall k, (n <= k < N)%nat -> B k))
     * exp (- 2 * INR m * epsilon ^ 2).
Proof.
  intros outcomes size some positive.
  pose proof (exp_pos (- 2 * INR m * epsilon ^ 2)).
  induction n as [| n IH]; intros B later.
  - unfold indicator, surplus. cbn [sum_below].
    destruct decide as [empty | _], decide as [full | _].
    { destruct (empty O). auto. }
    1: rewrite Pr_impossible by (intros; rewrite no_excess by auto; lra); lra.
    { rewrite Pr_impossible; [lra |]. intros s.
      rewrite no_excess; [lra | easy |].
      right. intros z. apply full. split; [lia | apply outcomes]. }
    etransitivity; [| etransitivity].
    2: apply (hoeffding D (fun z => indicator (B (Y z))) m 0 1 epsilon);
         try lra; intros z; apply indicator_range.
    + apply Pr_mono. intros s. now rewrite Rplus_0_r.
    + replace (_ / (1 - 0) ^ 2) with (- 2 * INR m * epsilon ^ 2); [lra | field].
  - set (C k := B k \/ k = n).
    pose proof (IH B ltac:(intros k ?%later; lia)) as without.
    pose proof (IH C ltac:(intros k [?%later | ?]; lia)) as including.
    pose proof (indicator_range (forall k, ~ C k)).
    pose proof (indicator_range (forall k, (n <= k < N)%nat -> B k)).
    assert (indicator (forall k, (S n <= k < N)%nat -> B k)
            <= indicator (forall k, (n <= k < N)%nat -> C k)).
    { apply indicator_mono. intros full k ?.
      destruct (Nat.eq_dec k n); [now right | left; apply full; lia]. }
    transitivity (Pr (iid D m) (fun s => excess B s + surplus n s >= epsilon
                                      \/ excess C s + surplus n s >= epsilon)).
    + apply Pr_mono. intros s. unfold surplus. cbn [sum_below].
      rewrite (excess_add B (fun j => j = n) C);
        [| easy | intros k ?%later; lia].
      apply Rmax_case; lra.
    + rewrite Pr_or_le. change (2 ^ S n) with (2 * 2 ^ n). nra.
Qed.

Theorem l1_deviation epsilon :
  outcomes_below Y N -> 1 <= INR m -> 2 <= INR N -> 0 <= epsilon ->
  Pr (iid D m) (fun s => l1_distance D Y N s >= epsilon)
  <= (2 ^ N - 2) * exp (- INR m * epsilon ^ 2 / 2).
Proof.
  intros outcomes size several%(INR_le 2) [positive | <-].
  2: { replace (_ / 2) with 0 by lra. rewrite exp_0.
       pose proof (Rle_pow 2 2 N ltac:(lra) several).
       transitivity 1; [apply Pr_range | lra]. }
  etransitivity; [| etransitivity].
  2: apply (Pr_surplus_le (epsilon / 2) N) with (B := fun _ => False);
       (easy || lia || lra).
  - apply Pr_mono. intros s. rewrite distance_surplus, no_excess by auto. lra.
  - rewrite !indicator_true by (intros; lia). right. f_equal; [| f_equal]; lra.
Qed.
End Outcomes.
