(** * The tightest box

    The learned box lies in the target, so it errs only on the parts of the
    target that lie beyond one of its [2 d] faces. Along each face the target has
    a strip of probability at least [u], such that one point in the strip leaves
    at most [u] beyond that face. The sample misses it with probability at most
    [(1 - u)^m]. Take [u = epsilon / (2 d)].

    There may be atoms, so the strip is found through its complement, which is a
    union of half-lines. Its probability is where regularity is needed. *)

From Symbounds Require Export DefinitionsLearners FiniteClass.

Section OneFace.
Context {Z : Type} (D : law Z).
Implicit Types (g : Z -> R) (A B : Z -> Prop).

(** The first half of [regular_distribution]. *)
Definition regular_below g := forall u, 0 <= u ->
  Pr D (fun z => exists x, g z <= x /\ Pr D (fun z' => g z' <= x) <= u) <= u.

Lemma regular_below_opp g :
  regular_distribution D g -> regular_below (fun z => - g z).
Proof.
  intros regular u nonneg. set (rare x := Pr D (fun z => - g z <= x) <= u).
  destruct (classic (exists x, rare x /\ forall x', rare x' -> x' <= x))
    as [(x & small & last) | endless].
  { etransitivity; [| exact small]. apply Pr_mono.
    intros z (x' & ? & ?%last). lra. }
  etransitivity; [| exact (proj2 (regular u nonneg))].
  apply Pr_mono. intros z (x & inside & small).
  assert (exists x', rare x' /\ x < x') as (x' & small' & ?).
  { apply NNPP. intros none. apply endless. exists x. split; [easy |].
    intros x' ?. apply Rnot_lt_le. eauto. }
  exists (- x'). split; [lra |]. etransitivity; [| exact small'].
  apply Pr_mono. intros. lra.
Qed.

Lemma Pr_split A B :
  Pr D A = Pr D (fun z => A z /\ B z) + Pr D (fun z => A z /\ ~ B z).
Proof.
  unfold Pr. rewrite <- expect_add by boundedness. apply expect_ext. intros z.
  unfold indicator. do 3 destruct decide; (lra || tauto).
Qed.

(** Regularity passes to the part of the law on any set [A]. *)
Lemma regular_within g A u : regular_below g -> 0 <= u ->
  Pr D (fun z => A z /\ Pr D (fun z' => A z' /\ g z' <= g z) <= u) <= u.
Proof.
  intros regular nonneg. set (low z := Pr D (fun z' => A z' /\ g z' <= g z) <= u).
  change (Pr D (fun z => A z /\ low z) <= u).
  destruct (classic (inhabited (sig low))) as [some | none].
  2: { rewrite Pr_impossible; [easy |]. intros z [_ yes].
       apply none. constructor. now exists z. }
  set (mass (p : sig low) := Pr D (fun z => g z <= g (proj1_sig p))).
  assert (top : forall p, mass p <= sup mass).
  { intros p. apply le_sup. unfold mass. boundedness. }
  set (union z := exists x, g z <= x /\ Pr D (fun z' => g z' <= x) <= sup mass).
  assert (Pr D union <= sup mass).
  { destruct some as [p]. apply regular. rewrite <- (top p). apply Pr_range. }
  enough (sup mass <= u + Pr D union - Pr D (fun z => A z /\ low z)) by lra.
  apply sup_le; [easy |]. intros [p small]. pose proof (top (exist _ p small)).
  rewrite (Pr_split union (fun z => g z <= g p)).
  rewrite (Pr_split (fun z => A z /\ low z) (fun z => g z <= g p)).
  assert (mass (exist _ p small) <= Pr D (fun z => union z /\ g z <= g p)).
  { apply Pr_mono. intros z ?. split; [now exists (g p) | easy]. }
  assert (Pr D (fun z => (A z /\ low z) /\ g z <= g p) <= u).
  { etransitivity; [| exact small]. apply Pr_mono. tauto. }
  enough (Pr D (fun z => (A z /\ low z) /\ ~ g z <= g p)
          <= Pr D (fun z => union z /\ ~ g z <= g p)) by lra.
  apply Pr_mono. intros z [[_ yes] ?]. split; [| easy].
  exists (g z). split; [lra | exact (top (exist _ z yes))].
Qed.

Lemma Pr_missed_le A m :
  Pr (iid D m) (fun s => forall z, member z s -> ~ A z) <= (1 - Pr D A) ^ m.
Proof.
  etransitivity;
    [| apply (Pr_no_loss_le_pow D _ (fun z => indicator_range (A z)))].
  apply Pr_mono. intros s missed.
  rewrite (total_ext _ (fun _ => 0)), total_const by auto using indicator_false.
  ring.
Qed.

(** The points of [A] at which [g] is larger than at all those of the sample. *)
Definition beyond g A {m} (s : sample Z m) z :=
  A z /\ ~ exists p, member p s /\ A p /\ g z <= g p.

Lemma beyond_small g A u m : regular_below g -> 0 <= u <= 1 ->
  with_confidence (iid D m) ((1 - u) ^ m) (fun s => Pr D (beyond g A s) <= u).
Proof.
  intros regular share. destruct (Rle_lt_dec (Pr D A) u) as [light | heavy].
  { apply with_confidence_sure; [apply pow_le; lra |]. intros s.
    rewrite <- light. apply Pr_mono. now intros z []. }
  set (low z := Pr D (fun z' => A z' /\ g z' <= g z) <= Pr D A - u).
  apply with_confidence_of_tail
    with (fun s => forall z, member z s -> ~ (A z /\ ~ low z)).
  - rewrite (Pr_missed_le (fun z => A z /\ ~ low z)). apply pow_incr.
    assert (Pr D (fun z => A z /\ low z) <= Pr D A - u)
      by (apply regular_within; routine).
    pose proof (Pr_split A low). pose proof (Pr_range D (fun z => A z /\ ~ low z)).
    lra.
  - intros s hit. apply NNPP. intros large. apply hit. intros p drawn [inside high].
    apply large. transitivity (Pr D (fun z => A z /\ ~ g z <= g p)).
    + apply Pr_mono. intros z [? far]. split; [easy |]. intros ?. apply far. eauto.
    + pose proof (Pr_split A (fun z => g z <= g p)). unfold low in high. lra.
Qed.
End OneFace.

Section Boxes.
Context {Z : Type} (D : law Z) (X : nat -> Z -> R) (target : Z -> Prop).

Lemma tightest_box_inside d {m} (s : sample Z m) z :
  is_box X d target -> in_tightest_box X d target s z -> target z.
Proof.
  intros (side & interval & box) inside. apply box. intros k axis.
  destruct (inside k axis) as [(p & _ & low & ?) (q & _ & high & ?)].
  apply (interval k (X k p) _ (X k q)); [now apply box .. | easy].
Qed.

Lemma uncovered_small d m u : regular_coordinates X d D -> 0 <= u <= 1 ->
  with_confidence (iid D m) (2 * INR d * (1 - u) ^ m) (fun s =>
    Pr D (fun z => target z /\ ~ in_tightest_box X d target s z) <= 2 * INR d * u).
Proof.
  intros regular share. induction d as [| d IH].
  { apply with_confidence_sure; [cbn; lra |]. intros s.
    rewrite Pr_impossible; [cbn; lra |]. intros z [_ []]. now intros k. }
  pose proof (regular d (le_n _)) as last.
  pose proof (beyond_small D (X d) target u m (fun v sign => proj1 (last v sign))
                share) as above.
  pose proof (beyond_small D _ target u m (regular_below_opp D _ last) share)
    as below.
  specialize (IH (fun k axis => regular k (le_S _ _ axis))).
  pose proof (with_confidence_and _ _ _ _ _ IH
                (with_confidence_and _ _ _ _ _ above below)) as all.
  rewrite S_INR. eapply with_confidence_le;
    [apply (with_confidence_mono _ _ _ _ all) | lra].
  intros s (others & up & down).
  transitivity (Pr D (fun z => target z /\ ~ in_tightest_box X d target s z
    \/ beyond (X d) target s z \/ beyond (fun z => - X d z) target s z)).
  - apply Pr_mono. intros z [inside out]. apply NNPP. intros none. apply out.
    intros k ?. assert (k < d \/ k = d)%nat as [axis | ->] by lia.
    { enough (in_tightest_box X d target s z) by auto. apply NNPP. tauto. }
    unfold beyond in none. split; [| apply NNPP; tauto].
    assert (exists p, member p s /\ target p /\ - X d z <= - X d p)
      as (p & ? & ? & ?%Ropp_le_cancel) by (apply NNPP; tauto).
    eauto.
  - rewrite Pr_or_le.
    pose proof (Pr_or_le D (beyond (X d) target s)
                           (beyond (fun z => - X d z) target s)).
    lra.
Qed.

Theorem tightest_box d m epsilon :
  is_box X d target -> regular_coordinates X d D ->
  1 <= INR m -> 1 <= INR d -> 0 < epsilon -> epsilon <= 1 ->
  Pr (iid D m) (fun s => Pr D (box_errs X d target s) > epsilon)
  <= 2 * INR d * Rpower (1 - epsilon / (2 * INR d)) (INR m).
Proof.
  intros box regular _ **. set (u := epsilon / (2 * INR d)).
  assert (0 < u < 1) by (split; [apply lt_div_iff | apply div_lt_iff]; lra).
  pose proof (uncovered_small d m u regular ltac:(lra)) as likely.
  apply with_confidence_iff in likely. rewrite Rpower_pow, <- likely by lra.
  apply Pr_mono. intros s large.
  replace (2 * INR d * u) with epsilon by (unfold u; field; lra).
  apply Rlt_not_le, (Rlt_le_trans _ _ _ large), Pr_mono. intros z.
  pose proof (tightest_box_inside d s z box). unfold box_errs. tauto.
Qed.
End Boxes.
