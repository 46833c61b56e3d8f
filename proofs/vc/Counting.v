(** * Bounds by counting

    There are only 2^m labellings of m points, and each member of a class
    realises at most one. So the growth function is at most 2^m, and at most
    the number N of members. To shatter m points takes all 2^m labellings, so
    the VC dimension is at most ln N / ln 2. *)

From Symbounds Require Export Sauer Hyperplanes.

Theorem growth_trivial {Z I} (F : I -> Z -> R) m :
  inhabited I -> binary_class F -> 0 <= INR m -> growth F m <= 2 ^ m.
Proof.
  intros _ _ _. apply growth_le; [apply pow_le; lra |].
  intros s. apply count_range.
Qed.

Lemma count_impossible {m} (A : sample bool m -> Prop) :
  (forall bits, ~ A bits) -> count A = 0.
Proof. intros never. unfold count. rewrite Pr_impossible by easy. ring. Qed.

Lemma count_realises_le {Z} (h : Z -> R) {m} (s : sample Z m) :
  count (realises h s) <= 1.
Proof.
  induction s as [| k z s IH]; [rewrite count_0; apply indicator_range |].
  rewrite count_S. cbn [realises newest older sign].
  assert (each : forall v, count (fun rest => h z = v /\ realises h s rest)
                           <= indicator (h z = v)).
  { intros v. unfold indicator. destruct (decide _).
    - rewrite <- IH. now apply count_mono.
    - rewrite count_impossible; [lra | tauto]. }
  generalize (each 1) (each (-1)). unfold indicator. do 2 destruct (decide _); lra.
Qed.

Section Finite.
Context {Z I : Type} (F : I -> Z -> R).

Lemma count_listed_le l {m} (s : sample Z m) :
  count (fun sigma => exists j, List.In j l /\ realises (F j) s sigma)
  <= INR (length l).
Proof.
  induction l as [| i l IH].
  { rewrite count_impossible; [apply pos_INR | now intros sigma [j [[] _]]]. }
  set (rest sigma := exists j, List.In j l /\ realises (F j) s sigma) in *.
  transitivity (count (fun sigma => realises (F i) s sigma \/ rest sigma)).
  - apply count_mono. intros sigma (j & [<- | listed] & fits); [now left |].
    right. now exists j.
  - pose proof (count_and_or (realises (F i) s) rest).
    pose proof (count_range (fun sigma => realises (F i) s sigma /\ rest sigma)).
    pose proof (count_realises_le (F i) s). cbn [length]. rewrite S_INR. lra.
Qed.

Lemma patterns_le_size N {m} (s : sample Z m) :
  size_at_most F N -> patterns F s <= N.
Proof.
  intros (l & few & covers). rewrite <- few, <- (count_listed_le l s).
  apply count_mono. intros sigma [i fits].
  destruct (covers i) as (j & listed & same). exists j.
  now rewrite <- (functional_extensionality _ _ same).
Qed.

Theorem finite_growth m N :
  inhabited I -> binary_class F -> size_at_most F N -> 0 <= INR m -> 1 <= N ->
  growth F m <= N.
Proof.
  intros _ _ few _ some. apply growth_le; [lra |].
  intros s. now apply patterns_le_size.
Qed.

Theorem finite_vc_at_most N : size_at_most F N -> vc_at_most F (ln N / ln 2).
Proof.
  intros few m s shattered. pose proof ln_lt_2.
  apply le_div_iff; [lra |]. rewrite <- ln_pow by lra.
  apply ln_le; [apply pow_lt; lra |]. rewrite <- (patterns_le_size N s few).
  unfold patterns, Pr. rewrite (expect_ext _ _ (fun _ => 1)).
  - rewrite expect_const. lra.
  - intros sigma. apply indicator_true, shattered.
Qed.

Theorem finite_vc N :
  inhabited I -> binary_class F -> size_at_most F N -> 1 <= N ->
  vc_dimension F <= ln N / ln 2.
Proof.
  intros nonempty _ few _. now apply vc_dimension_range, finite_vc_at_most.
Qed.
End Finite.
