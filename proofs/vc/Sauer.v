(** * The Sauer-Shelah lemma

    A class of VC dimension at most d labels m points in at most
    C(m, 0) + ... + C(m, d) ways.

    We follow Pajor: a class has no more patterns on a sample than it has
    shattered subsets of it. Split the class by its label on the newest point.
    A subset that one half shatters is shattered by the class, and one that
    both halves shatter is still shattered with the newest point added. Then
    count the subsets of size at most d. *)

From Symbounds Require Export BinomialSums.

(** ** Counting vectors of bits, which stand for labellings or for subsets *)

Definition count {m} (A : sample bool m -> Prop) : R := 2 ^ m * Pr (signs m) A.

Lemma count_0 (A : sample bool 0 -> Prop) : count A = indicator (A no_points).
Proof. apply Rmult_1_l. Qed.

Lemma count_S {m} (A : sample bool (S m) -> Prop) :
  count A = count (fun rest => A (true ::: rest))
            + count (fun rest => A (false ::: rest)).
Proof. unfold count, Pr. rewrite signs_S. cbn [pow]. lra. Qed.

Lemma count_mono {m} (A B : sample bool m -> Prop) :
  (forall bits, A bits -> B bits) -> count A <= count B.
Proof.
  intros implies. apply Rmult_le_compat_l; [apply pow_le; lra |].
  now apply Pr_mono.
Qed.

Lemma count_ext {m} (A B : sample bool m -> Prop) :
  (forall bits, A bits <-> B bits) -> count A = count B.
Proof. intros same. apply Rle_antisym; apply count_mono, same. Qed.

Lemma count_range {m} (A : sample bool m -> Prop) : 0 <= count A <= 2 ^ m.
Proof.
  pose proof (Pr_range (signs m) A). pose proof (pow_lt 2 m Rlt_0_2).
  unfold count. nra.
Qed.

Lemma count_and_or {m} (A B : sample bool m -> Prop) :
  count A + count B
  = count (fun bits => A bits /\ B bits) + count (fun bits => A bits \/ B bits).
Proof.
  unfold count, Pr.
  rewrite <- !Rmult_plus_distr_l, <- !expect_add by boundedness.
  f_equal. apply expect_ext. intros bits. unfold indicator.
  repeat destruct (decide _); (lra || tauto).
Qed.

Fixpoint size {m} (subset : sample bool m) : nat :=
  match subset with
  | no_points => 0
  | chosen ::: rest => if chosen then S (size rest) else size rest
  end.

Lemma count_small_subsets m d :
  count (fun subset : sample bool m => (size subset <= d)%nat)
  = binomial_sum m d.
Proof.
  revert d. induction m as [| m IH]; intros d.
  { rewrite count_0, binomial_sum_0_d. apply indicator_true. cbn. lia. }
  rewrite count_S. cbn [size]. rewrite IH. destruct d as [| d].
  - unfold count. rewrite Pr_impossible, !binomial_sum_m_0; [ring | lia].
  - rewrite binomial_sum_pascal, <- (IH d), Rplus_comm. f_equal.
    apply count_ext. lia.
Qed.

(** ** Pajor's lemma, for every subclass [C] at once *)

Section Pajor.
Context {Z I : Type} (F : I -> Z -> R).
Implicit Types C : I -> Prop.

Definition labelling C (z : Z) (b : bool) : I -> Prop :=
  fun i => C i /\ F i z = sign b.

Definition realised C {m} (s : sample Z m) (sigma : sample bool m) :=
  exists i, C i /\ realises (F i) s sigma.

Lemma realised_S C {m} z (s : sample Z m) b sigma :
  realised C (z ::: s) (b ::: sigma) <-> realised (labelling C z b) s sigma.
Proof. unfold realised, labelling. cbn. firstorder. Qed.

Lemma count_realised_S C {m} z (s : sample Z m) :
  count (realised C (z ::: s))
  = count (realised (labelling C z true) s)
    + count (realised (labelling C z false) s).
Proof. rewrite count_S. f_equal; apply count_ext, realised_S. Qed.

Lemma patterns_count {m} (s : sample Z m) :
  patterns F s = count (realised (fun _ => True) s).
Proof. apply count_ext. unfold realised. firstorder. Qed.

Fixpoint shatters_subset C {m} (s : sample Z m) : sample bool m -> Prop :=
  match s with
  | no_points => fun _ => exists i, C i
  | z ::: s' => fun subset =>
      if newest subset
      then shatters_subset (labelling C z true) s' (older subset) /\
           shatters_subset (labelling C z false) s' (older subset)
      else shatters_subset C s' (older subset)
  end.

Lemma shatters_subset_mono C C' {m} (s : sample Z m) subset :
  (forall i, C i -> C' i) ->
  shatters_subset C s subset -> shatters_subset C' s subset.
Proof.
  revert C C'. induction s as [| k z s IH]; intros C C' larger; cbn.
  - firstorder.
  - destruct (newest subset); [| now apply IH].
    intros [plus minus]. split; [revert plus | revert minus];
      apply IH; intros i []; split; auto.
Qed.

Lemma count_realised_le_shattered C {m} (s : sample Z m) :
  count (realised C s) <= count (shatters_subset C s).
Proof.
  revert C. induction s as [| k z s IH]; intros C.
  { apply count_mono. intros sigma [i [member _]]. now exists i. }
  rewrite count_realised_S, count_S.
  etransitivity; [apply Rplus_le_compat; apply IH |].
  rewrite count_and_or. apply Rplus_le_compat_l, count_mono.
  cbn [shatters_subset newest older].
  intros subset [shattered | shattered]; revert shattered;
    apply shatters_subset_mono; now intros i [].
Qed.

Lemma shattered_subset_is_sample {m} (s : sample Z m) subset :
  exists t : sample Z (size subset),
    forall C, shatters_subset C s subset -> forall sigma, realised C t sigma.
Proof.
  induction s as [| k z s IH].
  { rewrite (sample_0 subset). exists no_points. intros C [i member] sigma.
    now exists i. }
  rewrite (sample_S subset). destruct (IH (older subset)) as [t shattered].
  destruct (newest subset); cbn; [exists (z ::: t) | now exists t].
  intros C [plus minus] sigma. rewrite (sample_S sigma). apply realised_S.
  destruct (newest sigma); auto.
Qed.

Lemma patterns_le_binomial_sum {m} (s : sample Z m) d :
  vc_at_most F (INR d) -> patterns F s <= binomial_sum m d.
Proof.
  intros small. rewrite patterns_count, <- count_small_subsets.
  rewrite count_realised_le_shattered. apply count_mono.
  intros subset shattered.
  destruct (shattered_subset_is_sample s subset) as [t realises_all].
  apply INR_le, (small _ t). intros sigma.
  destruct (realises_all _ shattered sigma) as [i [_ fits]]. now exists i.
Qed.

(** ** The growth function *)

Lemma patterns_le_growth {m} (s : sample Z m) : patterns F s <= growth F m.
Proof.
  apply (le_sup (fun s => patterns F s)), (in_range_bounded _ 0 (2 ^ m)).
  intros t. apply count_range.
Qed.

Lemma growth_le m N :
  0 <= N -> (forall s : sample Z m, patterns F s <= N) -> growth F m <= N.
Proof.
  intros nonneg below. unfold growth.
  destruct (classic (inhabited (sample Z m)));
    [now apply sup_le | now rewrite sup_empty].
Qed.

(** One member for each pattern. *)
Lemma representatives C {m} (s : sample Z m) :
  binary_class F ->
  exists l, INR (length l) <= count (realised C s) /\
    forall i, C i ->
      exists j, List.In j l /\ C j /\ forall z, member z s -> F i z = F j z.
Proof.
  intros binary. revert C. induction s as [| k z s IH]; intros C.
  - destruct (classic (exists j, C j)) as [[j member] | empty].
    + exists (j :: nil)%list. rewrite count_0, indicator_true by now exists j.
      split; [cbn; lra | exists j; cbn; tauto].
    + exists nil. split; [apply count_range | firstorder].
  - destruct (IH (labelling C z true)) as (plus & few_plus & cover_plus).
    destruct (IH (labelling C z false)) as (minus & few_minus & cover_minus).
    exists (plus ++ minus)%list.
    rewrite List.app_length, plus_INR, count_realised_S. split; [lra |].
    intros i member. destruct (binary i z) as [label | label];
      [destruct (cover_plus i) as (j & listed & [member_j label_j] & same)
      | destruct (cover_minus i) as (j & listed & [member_j label_j] & same)];
      try easy; exists j; rewrite List.in_app_iff; repeat split; auto;
      intros x [-> | older]; auto; now rewrite label, label_j.
Qed.

Lemma vectors_at_most_growth {m} (s : sample Z m) :
  binary_class F -> vectors_at_most F s (growth F m).
Proof.
  intros binary.
  destruct (representatives (fun _ => True) s binary) as (l & few & cover).
  exists l. rewrite <- patterns_count in few. split.
  - pose proof (patterns_le_growth s). lra.
  - intros i. destruct (cover i Logic.I) as (j & listed & _ & same). eauto.
Qed.

Lemma one_le_growth {m} (s : sample Z m) :
  inhabited I -> binary_class F -> 1 <= growth F m.
Proof.
  intros [i] binary.
  destruct (vectors_at_most_growth s binary) as (l & few & cover).
  destruct (cover i) as (j & listed & _), l as [| first l]; [easy |].
  cbn [length] in few. rewrite S_INR in few. pose proof (pos_INR (length l)).
  lra.
Qed.

Lemma growth_range m :
  inhabited Z -> inhabited I -> binary_class F -> 1 <= growth F m <= 2 ^ m.
Proof.
  intros [z] nonempty binary. split.
  - assert (s : sample Z m) by (induction m; now constructor).
    now apply (one_le_growth s).
  - apply growth_le; [apply pow_le; lra | intros s; apply count_range].
Qed.
End Pajor.

Theorem sauer {Z I} (F : I -> Z -> R) m d :
  inhabited I -> binary_class F -> vc_at_most F (INR d) ->
  0 <= INR m -> 0 <= INR d ->
  growth F m <= binomial_sum m d.
Proof.
  intros _ _ small _ _. pose proof (one_le_binomial_sum m d).
  apply growth_le; [lra |]. intros s. now apply patterns_le_binomial_sum.
Qed.

Theorem sauer_exponential {Z I} (F : I -> Z -> R) m d :
  inhabited I -> binary_class F -> vc_at_most F (INR d) ->
  1 <= INR d -> INR d <= INR m ->
  growth F m <= (exp 1 * INR m / INR d) ^ d.
Proof.
  intros. transitivity (binomial_sum m d).
  - apply sauer; routine.
  - now apply binomial_sum_le_exponential.
Qed.
