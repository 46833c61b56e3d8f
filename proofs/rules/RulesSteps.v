(** * Replaying a step of a derivation

    Every probabilistic statement can be read as "with confidence [1 - delta],
    for all members, ...".  A step then comes down to two comparisons: of the
    failure probabilities, and of the claims on one sample.  These lemmas and
    tactics do that much for every rule. *)

From Symbounds Require Export RulesFacts.

Section Confidence.
Context {X : Type} (P : law X).

Lemma confidence_step delta delta' (A A' : X -> Prop) :
  with_confidence P delta A -> delta <= delta' -> (forall s, A s -> A' s) ->
  with_confidence P delta' A'.
Proof. eauto using with_confidence_le, with_confidence_mono. Qed.

Lemma confidence_level delta A : with_confidence P delta A -> 0 <= delta.
Proof. unfold with_confidence. pose proof (Pr_range P A). lra. Qed.

(** A bound that may fail with probability 1 or more says nothing. *)
Lemma confidence_below_one delta A :
  (delta < 1 -> with_confidence P delta A) -> with_confidence P delta A.
Proof.
  destruct (Rlt_dec delta 1); [auto |]. intros _.
  unfold with_confidence. pose proof (Pr_range P A). lra.
Qed.

Lemma tail_iff E A bound :
  (forall s, ~ E s <-> A s) -> Pr P E <= bound <-> with_confidence P bound A.
Proof.
  intros same. unfold with_confidence. rewrite <- (Pr_ext P _ A same), Pr_not.
  lra.
Qed.

Lemma complement_iff A bound :
  Pr P A >= bound <-> with_confidence P (1 - bound) A.
Proof. unfold with_confidence. lra. Qed.
End Confidence.

Lemma not_exists_iff {X} (E A : X -> Prop) :
  (forall x, ~ E x <-> A x) -> ~ (exists x, E x) <-> forall x, A x.
Proof. firstorder. Qed.

Lemma not_and_iff (C E A : Prop) : (~ E <-> A) -> ~ (C /\ E) <-> (C -> A).
Proof. tauto. Qed.

Lemma not_ge_iff x y : ~ x >= y <-> x < y.
Proof. lra. Qed.

Lemma not_gt_iff x y : ~ x > y <-> x <= y.
Proof. lra. Qed.

Ltac negate := cbv beta;
  lazymatch goal with
  | |- ~ (exists _, _) <-> _ => refine (not_exists_iff _ _ _); intro; negate
  | |- ~ (_ /\ _) <-> _ => refine (not_and_iff _ _ _ _); negate
  | |- ~ _ >= _ <-> _ => exact (not_ge_iff _ _)
  | |- ~ _ > _ <-> _ => exact (not_gt_iff _ _)
  end.

Ltac as_confidence :=
  lazymatch goal with
  | |- Pr _ _ <= _ => eapply tail_iff; [intro; negate |]
  | |- Pr _ _ >= _ => apply complement_iff
  end; cbv beta.

Ltac as_confidence_in fact :=
  lazymatch type of fact with
  | Pr _ _ <= _ => eapply tail_iff in fact; [| intro; negate]
  | Pr _ _ >= _ => apply complement_iff in fact
  end; cbv beta in fact.

(** ** Premises *)

(** Later files add the assumptions that a change of setting keeps. *)
Create HintDb carried.
Ltac carried := solve [ auto 1 with carried nocore ].

Ltac same_gap x y x' y' :=
  has_variables_of (x - y) (x' - y'); assert (y - x = y' - x') by equal; lra.

Ltac comparison := read_wholes;
  solve [ assumption
        | lra
        | match goal with
          | _ : ?x <= ?y |- ?x' <= ?y' => same_gap x y x' y'
          | _ : ?x < ?y |- ?x' < ?y' => same_gap x y x' y'
          end
        | side_condition
        | at_most ].

Ltac same_size := apply INR_eq; read_wholes; equal.

(** The two sides differ only in the spelling of numbers. *)
Ltac congruent := idtac;
  lazymatch goal with
  | |- ?x = ?x => reflexivity
  | |- @eq R _ _ => read_wholes; equal
  | |- @eq nat _ _ => same_size
  | |- ?f ?x = ?f' ?x' =>
      tryif constr_eq x x' then apply (f_equal (fun g => g x)); congruent
      else replace x with x' by (symmetry; congruent); congruent
  end.

Ltac head_of_term x := lazymatch x with ?f _ => head_of_term f | _ => x end.

Ltac assumed := cbv beta;
  lazymatch goal with
  | |- _ /\ _ => split; assumed
  | |- _ <= _ => first [ comparison | carried ]
  | |- _ < _ => comparison
  | |- @eq R _ _ => comparison
  | |- _ <> _ => comparison
  | |- forall k : nat, 1 <= INR k -> _ =>
      first [ assumption | let k := fresh in intros k ? ?; at_copy k; assumed ]
  | |- forall _, _ =>
      first [ assumption
            | let s := fresh in intro s;
              repeat match goal with all : forall _ : sample _ _, _ |- _ =>
                specialize (all s) end;
              split_assumptions; read_wholes; assumed ]
  | |- ?wanted =>
      solve [ assumption
            | let name := head_of_term wanted in
              match goal with known : ?stated |- _ =>
                let name' := head_of_term stated in constr_eq name name';
                replace wanted with stated by congruent; exact known
              end
            | carried
            | follows ]
  end.

(** Proves the first [count] premises of a fact. *)
Ltac discharge_by prove count fact :=
  lazymatch count with
  | O => idtac
  | S ?rest =>
      lazymatch type of fact with ?premise -> _ =>
        let holds := fresh in
        first [ assert (holds : premise) by prove
              | fail 1 "cannot show the premise" premise ];
        specialize (fact holds); clear holds; discharge_by prove rest fact
      end
  end.

Tactic Notation "discharge" constr(count) "of" ident(fact) "by" tactic3(prove)
  :=
  discharge_by prove count fact.

Ltac read_wholes_in fact := revert fact; read_wholes; intro fact.

(** Writes for a quantity the value that an assumption gives it. *)
Ltac use_value equation fact :=
  let given := fresh in
  assert (given : equation) by assumption; rewrite ?given in fact;
    rewrite ?given;
  clear given.

(** ** A bound in place of a quantity *)

Ltac replacing old new x :=
  lazymatch eval pattern old in x with ?f _ => eval cbv beta in (f new) end.

Ltac moves := solve [ monotone | at_most ].

(** [fact] stays true with [new] for [old], since the context orders the two. *)
Ltac loosen fact old new :=
  lazymatch type of fact with ?compare ?x ?y =>
    let x' := replacing old new x in
    let y' := replacing old new y in
    let looser := lazymatch compare with
                  | Rlt => constr:(x' < y') | _ => constr:(x' <= y') end in
    let next := fresh in
    assert (next : looser)
      by (assert (x' <= x) by moves; assert (y <= y') by moves; lra);
    clear fact; rename next into fact
  end.

Ltac loosen_right fact old new :=
  lazymatch type of fact with ?x <= ?y =>
    let y' := replacing old new y in
    clear fact; assert (fact : x <= y') by moves
  end.

Ltac put_bound lemma fact :=
  lazymatch type of lemma with
  | _ = _ => rewrite ?lemma in fact
  | ?old <= ?new => loosen fact old new
  end.

(** Proves a condition on a quantity from that condition on its bound. *)
Ltac through lemma :=
  lazymatch type of lemma with _ ?old ?new =>
    lazymatch goal with
    | |- ?compare ?x ?y =>
        lazymatch constr:((x, y)) with context [old] => idtac end;
        let x' := replacing old new x in
        let y' := replacing old new y in
        assert (compare x' y') by comparison;
        assert (x <= x') by moves; assert (y' <= y) by moves; lra
    end
  end.

(** ** Finishing *)

Lemma scale_abs k x : 0 < k -> k * Rabs x = Rabs (k * x).
Proof. intros. now rewrite Rabs_mult, (Rabs_pos_eq k) by lra. Qed.

Ltac scale fact k :=
  let positive := fresh in
  assert (positive : 0 < k) by side_condition;
  first [ apply (Rmult_le_compat_l k _ _ (Rlt_le _ _ positive)) in fact
        | apply (Rmult_lt_compat_l k _ _ positive) in fact ];
  rewrite ?scale_abs in fact by exact positive.

(** The goal is [fact], rearranged. *)
Ltac conclude fact :=
  lazymatch type of fact with _ ?x ?y =>
    lazymatch goal with
    | |- _ x y => lra
    | |- _ x ?y' => assert (y = y') by equal; lra
    | |- _ ?x' ?y' => first [ lra | assert (y - x = y' - x') by equal; lra ]
    end
  end.

(** The goal follows from the hypotheses by the cases of [Rabs] and [Rmin]. *)
Ltac by_cases :=
  repeat match goal with fact : context [Rabs _] |- _ => revert fact end;
  split_cases; intros; lra.

Ltac same_level := first [ lra | apply Req_le; equal | comparison ].

(** Proves a stock bound on one of the library's functions. *)
Ltac stock_bound :=
  let by_lemma lemma :=
    solve [ eapply Rle_trans;
            [apply lemma; try split; comparison | apply Req_le; read_wholes;
              equal] ] in
  first [ by_lemma binomial_sum_le_power | by_lemma binomial_sum_le_real_power
        | by_lemma kl_inverse_le_sqrt ].

Lemma positive_integer x : is_integer x -> 0 < x -> 1 <= x.
Proof. intros [n ->] ?%lt_IZR. apply IZR_le. lia. Qed.

Lemma nonzero_dividend x y : 0 < x / y -> x <> 0.
Proof. intros positive ->. lra. Qed.

Ltac learn fact by_proof :=
  lazymatch goal with _ : fact |- _ => fail | _ => assert fact by by_proof end.

(** Draws from the assumptions the plain facts that arithmetic would miss. *)
Ltac open_assumptions :=
  split_assumptions;
  repeat match goal with
  | positive : 0 < ?x, _ : is_integer ?x |- _ =>
      learn (1 <= x) ltac:(now apply positive_integer)
  | _ : 0 < INR ?n |- _ =>
      learn (1 <= INR n) ltac:(apply positive_integer; [integer | assumption])
  | positive : 0 < ?x / ?y |- _ =>
      learn (x <> 0) ltac:(exact (nonzero_dividend x y positive))
  | sign : 0 <= ?x / ?y |- _ =>
      is_var x;
      learn (0 <= x) ltac:(apply le_div_iff in sign; [lra | side_condition])
  | nonzero : ?x ^ _ <> 0 |- _ =>
      learn (x <> 0) ltac:(intros ->; apply nonzero; ring)
  end.

(** ** Expectations *)

Section Means.
Context {X : Type} (P : law X).

Definition has_mean (f : X -> R) x := bounded f /\ P f = x.

Lemma mean_of_constant c : has_mean (fun _ => c) c.
Proof. split; [boundedness | apply expect_const]. Qed.

Lemma mean_of_sum f g x y :
  has_mean f x -> has_mean g y -> has_mean (fun s => f s + g s) (x + y).
Proof. intros [? <-] [? <-]. split; [boundedness | now apply expect_add]. Qed.

Lemma mean_of_multiple c f x : has_mean f x ->
  has_mean (fun s => c * f s) (c * x).
Proof. intros [? <-]. split; [boundedness | now apply expect_scale]. Qed.

Lemma mean_of_multiple' c f x : has_mean f x ->
  has_mean (fun s => f s * c) (x * c).
Proof.
  intros [? <-]. split; [boundedness |]. rewrite Rmult_comm, <- expect_scale
    by easy.
  apply expect_ext. intros. ring.
Qed.
End Means.

Section Complexities.
Context {Z I : Type} (D : law Z) (F : I -> Z -> R) (m : nat).

Lemma mean_of_emp_rad :
  bounded_class F -> has_mean (iid D m) (fun s => emp_rad F s) (rad D F m).
Proof. split; [boundedness | easy]. Qed.

Lemma expectation_le (B : sample Z m -> R) b b' :
  (forall s, emp_rad F s <= B s) -> has_mean (iid D m) B b ->
  inhabited I -> pointwise_bounded F -> b = b' -> rad D F m <= b'.
Proof. intros ? [? <-] ? ? <-. now apply rad_le_expect. Qed.

Lemma expectation_eq (B : sample Z m -> R) b b' :
  (forall s, emp_rad F s = B s) -> has_mean (iid D m) B b -> b = b' ->
  rad D F m = b'.
Proof. intros ? [? <-] <-. now apply expect_ext. Qed.
End Complexities.

Ltac find_mean := cbv beta; unfold Rdiv;
  match goal with
  | |- has_mean _ (fun _ => ?c) _ => apply mean_of_constant
  | |- has_mean _ (fun s => @?f s + @?g s) _ =>
      eapply (mean_of_sum _ f g); find_mean
  | |- has_mean _ (fun s => ?c * @?f s) _ =>
      eapply (mean_of_multiple _ c f); find_mean
  | |- has_mean _ (fun s => @?f s * ?c) _ =>
      eapply (mean_of_multiple' _ c f); find_mean
  | |- _ => apply mean_of_emp_rad; follows
  end.

Ltac take_expectations fact :=
  first [ eapply (expectation_le _ _ _ _ _ _ fact); [find_mean | follows
    | follows | equal]
        | eapply (expectation_eq _ _ _ _ _ _ fact); [find_mean | equal] ].

(** ** A user's lemma *)

Lemma vc_dimension_le {Z I} (F : I -> Z -> R) d :
  vc_at_most F d -> inhabited I -> vc_dimension F <= d.
Proof. intros. now apply vc_dimension_range. Qed.
