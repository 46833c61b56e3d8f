(** * The test-set bound of Clopper and Pearson

    A fixed classifier of risk p makes a binomial number K of errors. If p
    exceeds the bound, then the binomial distribution function at K is below
    delta. The counts at which it is below delta are those up to some k, and
    their probability is the distribution function at k: less than delta.

    The last section bounds [binomial_inverse] from one value of the
    distribution function, which is how its numeric value is certified. *)

From Symbounds Require Export BinomialSums.

(** ** The binomial distribution *)

Definition binomial_mass m p j : R :=
  choose (INR m) j * p ^ j * (1 - p) ^ (m - j).

(** The probability of fewer than [k] heads. *)
Definition fewer_heads m p k : R := sum_below k (binomial_mass m p).

Lemma binomial_mass_nonneg m p j : 0 <= p <= 1 -> 0 <= binomial_mass m p j.
Proof.
  intros range.
  repeat apply Rmult_le_pos; try apply choose_nonneg; apply pow_le; lra.
Qed.

Lemma binomial_mass_above m p j : (m < j)%nat -> binomial_mass m p j = 0.
Proof. intros above. unfold binomial_mass. rewrite choose_above; routine. Qed.

Lemma binomial_mass_pascal m p j :
  binomial_mass (S m) p (S j)
  = p * binomial_mass m p j + (1 - p) * binomial_mass m p (S j).
Proof.
  unfold binomial_mass. rewrite choose_pascal, Nat.sub_succ.
  destruct (le_lt_dec m j) as [above | below].
  - rewrite (choose_above m (S j)) by lia. cbn [pow]. ring.
  - replace (m - j)%nat with (S (m - S j)) by lia. cbn [pow]. ring.
Qed.

Lemma fewer_heads_S m p k :
  fewer_heads m p (S k) = binomial_mass m p k + fewer_heads m p k.
Proof. reflexivity. Qed.

Lemma fewer_heads_no_tosses p k : fewer_heads 0 p (S k) = 1.
Proof.
  unfold fewer_heads. rewrite (sum_below_truncate 1); [| lia |].
  - unfold binomial_mass. cbn. ring.
  - intros j [positive _]. now apply binomial_mass_above.
Qed.

Lemma fewer_heads_pascal m p k :
  fewer_heads (S m) p (S k)
  = p * fewer_heads m p k + (1 - p) * fewer_heads m p (S k).
Proof.
  induction k as [| k IH].
  - unfold fewer_heads, binomial_mass. cbn [sum_below choose].
    rewrite !Nat.sub_0_r. cbn [pow]. ring.
  - rewrite fewer_heads_S, IH, binomial_mass_pascal, !fewer_heads_S. ring.
Qed.

Lemma fewer_heads_antitone m p p' k :
  0 <= p -> p <= p' -> p' <= 1 -> fewer_heads m p' k <= fewer_heads m p k.
Proof.
  intros ? ? ?. revert k. induction m as [| m IH]; intros [| k];
    try (cbn; lra); [rewrite !fewer_heads_no_tosses; lra |].
  rewrite !fewer_heads_pascal.
  assert (0 <= binomial_mass m p k) by (apply binomial_mass_nonneg; lra).
  generalize (IH k) (IH (S k)) (fewer_heads_S m p k). nra.
Qed.

Lemma binomial_cdf_whole m p k :
  binomial_cdf m p (INR k) = fewer_heads m p (S k).
Proof.
  set (term j := indicator (INR j <= INR k) * binomial_mass m p j).
  transitivity (sum_below (S (m + k)) term).
  - symmetry. apply (sum_below_truncate (S m) _ term); [lia |].
    intros j above. unfold term. rewrite binomial_mass_above by lia. ring.
  - rewrite (sum_below_truncate (S k)); unfold term; [| lia |].
    + apply sum_below_ext. intros j below.
      rewrite indicator_true by (apply le_INR; lia). ring.
    + intros j above. rewrite indicator_false; [ring |].
      intros below%INR_le. lia.
Qed.

Lemma binomial_cdf_mono m p k k' :
  0 <= p <= 1 -> k <= k' -> binomial_cdf m p k <= binomial_cdf m p k'.
Proof.
  intros range larger. apply sum_below_mono. intros j _.
  apply Rmult_le_compat_r; [now apply binomial_mass_nonneg |].
  apply indicator_mono. lra.
Qed.

Section Counts.
Context {Z : Type} (D : law Z) (A : Z -> Prop).

Lemma total_indicator_whole {m} (s : sample Z m) :
  exists k, (k <= m)%nat /\ total (fun z => indicator (A z)) s = INR k.
Proof.
  induction s as [| m z s (k & within & whole)]; [now exists O |].
  cbn [total]. rewrite whole. unfold indicator.
  destruct (decide (A z)); [exists (S k); rewrite S_INR | exists k];
    split; (lia || lra).
Qed.

Lemma Pr_count_less m k :
  Pr (iid D m) (fun s => total (fun z => indicator (A z)) s < INR k)
  = fewer_heads m (Pr D A) k.
Proof.
  assert (none : forall n,
    Pr (iid D n) (fun s => total (fun z => indicator (A z)) s < 0) = 0).
  { intros n. apply Pr_impossible. intros s.
    apply Rle_not_lt, total_nonneg. intros z. apply indicator_range. }
  revert k. induction m as [| m IH]; intros [| k]; try apply none.
  { rewrite fewer_heads_no_tosses. apply indicator_true, lt_0_INR. lia. }
  set (heads := fewer_heads m (Pr D A)).
  transitivity
    (D (fun z => (heads k - heads (S k)) * indicator (A z) + heads (S k))).
  - apply (expect_ext D). intros z.
    change (Pr (iid D m) (fun s =>
      indicator (A z) + total (fun z => indicator (A z)) s < INR (S k))
      = (heads k - heads (S k)) * indicator (A z) + heads (S k)).
    destruct (classic (A z));
      [rewrite indicator_true | rewrite indicator_false]; try easy;
      ring_simplify; unfold heads; rewrite <- IH; apply Pr_ext; intros s;
      rewrite S_INR; lra.
  - rewrite expect_affine, fewer_heads_pascal by boundedness.
    unfold heads, Pr. ring.
Qed.

Lemma Pr_small_cdf m delta n :
  0 <= delta ->
  Pr (iid D m) (fun s => exists k, (k < n)%nat /\
    total (fun z => indicator (A z)) s = INR k /\
    fewer_heads m (Pr D A) (S k) < delta) <= delta.
Proof.
  intros nonneg. induction n as [| n IH].
  { rewrite Pr_impossible; [easy |]. intros s (k & less & _). lia. }
  destruct (Rlt_dec (fewer_heads m (Pr D A) (S n)) delta) as [small | large].
  - transitivity (fewer_heads m (Pr D A) (S n)); [| lra].
    rewrite <- Pr_count_less. apply Pr_mono. intros s (k & less & -> & _).
    now apply lt_INR.
  - etransitivity; [| exact IH]. apply Pr_mono.
    intros s (k & less & count & small). exists k. split; [| easy].
    assert (k <> n) by now intros ->. lia.
Qed.
End Counts.

(** ** The inverse *)

Lemma le_binomial_inverse k m delta p :
  0 <= p <= 1 -> delta <= binomial_cdf m p k -> p <= binomial_inverse k m delta.
Proof.
  intros range likely.
  apply (sup_between
           (@proj1_sig R (fun p => 0 <= p <= 1 /\ delta <= binomial_cdf m p k))
           1 (exist _ p (conj range likely))).
  intros [p' [range' likely']]. apply range'.
Qed.

Lemma binomial_inverse_least k m delta u :
  0 <= u ->
  (forall p, 0 <= p <= 1 -> delta <= binomial_cdf m p k -> p <= u) ->
  binomial_inverse k m delta <= u.
Proof.
  intros nonneg below. unfold binomial_inverse.
  destruct (classic (inhabited
    {p | 0 <= p <= 1 /\ delta <= binomial_cdf m p k})) as [nonempty | empty].
  - apply sup_le; [easy |]. intros [p [range likely]]. now apply below.
  - now rewrite sup_empty.
Qed.

Lemma binomial_inverse_range k m delta :
  0 <= k -> delta <= 1 -> 0 <= binomial_inverse k m delta <= 1.
Proof.
  intros nonneg level. split.
  - apply le_binomial_inverse; [lra |].
    rewrite <- (binomial_cdf_mono m 0 (INR 0)) by (cbn; lra).
    rewrite binomial_cdf_whole. unfold fewer_heads, binomial_mass. cbn.
    rewrite Rminus_0_r, pow1. lra.
  - apply binomial_inverse_least; intros; lra.
Qed.

Lemma binomial_inverse_mono k k' m delta delta' :
  0 <= k -> k <= k' -> delta' <= delta -> delta <= 1 ->
  binomial_inverse k m delta <= binomial_inverse k' m delta'.
Proof.
  intros. apply binomial_inverse_least; [apply binomial_inverse_range; lra |].
  intros p range likely. apply le_binomial_inverse; [easy |].
  rewrite <- (binomial_cdf_mono m p k) by easy. lra.
Qed.

Theorem test_set {Z} (D : law Z) y h m delta :
  1 <= INR m -> 0 < delta -> delta < 1 ->
  with_confidence (iid D m) delta (fun s =>
    risk D y h <= binomial_inverse (errors y h s) m delta).
Proof.
  intros _ positive _. set (wrong z := y z * h z <= 0).
  eapply with_confidence_of_tail;
    [apply (Pr_small_cdf D wrong m delta (S m)); lra |].
  intros s typical. apply le_binomial_inverse; [apply (Pr_range D wrong) |].
  destruct (total_indicator_whole wrong s) as (k & within & count).
  replace (errors y h s) with (INR k). rewrite binomial_cdf_whole.
  apply Rnot_lt_le. intros small. apply typical. exists k. split; [lia | easy].
Qed.

(** ** Numeric values *)

Lemma binomial_inverse_le k m delta u :
  0 <= u -> binomial_cdf m u (INR k) < delta ->
  binomial_inverse (INR k) m delta <= u.
Proof.
  intros nonneg unlikely. apply binomial_inverse_least; [easy |].
  intros p range likely. apply Rnot_lt_le. intros larger.
  rewrite binomial_cdf_whole in *.
  assert (fewer_heads m p (S k) <= fewer_heads m u (S k))
    by (apply fewer_heads_antitone; lra).
  lra.
Qed.

(** A form with only [k + 1] terms, in which [m] occurs only as [INR m]. *)
Lemma binomial_cdf_odds m p k :
  p < 1 ->
  binomial_cdf m p (INR k)
  = exp (INR m * ln (1 - p))
    * sum_below (S k) (fun j => choose (INR m) j * (p / (1 - p)) ^ j).
Proof.
  intros below. rewrite binomial_cdf_whole.
  fold (Rpower (1 - p) (INR m)). rewrite Rpower_pow by lra.
  induction (S k) as [| j IH]; [cbn; ring |].
  rewrite fewer_heads_S, IH. cbn [sum_below]. unfold binomial_mass.
  destruct (le_lt_dec j m) as [within | above];
    [| rewrite choose_above by easy; ring].
  replace (p ^ j) with ((p / (1 - p)) ^ j * (1 - p) ^ j)
    by (rewrite <- Rpow_mult_distr; f_equal; field; lra).
  replace ((1 - p) ^ m) with ((1 - p) ^ j * (1 - p) ^ (m - j))
    by (rewrite <- pow_add; f_equal; lia).
  ring.
Qed.
